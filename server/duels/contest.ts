import { sql } from 'kysely';
import type { BySide } from '../../shared/ballots/choices.ts';
import type { Tally } from '../../shared/ballots/split.ts';
import { DUEL_CHAINS } from '../../shared/duels/bundles/places.ts';
import type { ContestKind } from '../ballots/contest.ts';
import type { Database, Json } from '../platform/database/database.ts';

declare module '../platform/database/database.ts' {
  interface Tables {
    /** By fight, for those of an edition's fights in which some picks share a browser key. */
    weighings: {
      editionId: string;
      revision: number;
      weights: Json<Record<string, BySide<number>>>;
    };
  }
}

/** How the daily duel plugs into the ballot core. */
export const EDITIONS: ContestKind = {
  name: 'edition',
  table: 'editions',
  fights: sql`
    select id, edition_id as contest_id, prompt_id, status,
      (select model from builds where fight_id = fights.id and side = 'a') as a,
      (select model from builds where fight_id = fights.id and side = 'b') as b
    from fights`,
  freezes: false,
  weights: (id) => sql`(select weights from weighings where edition_id = ${id})`,
  async describe(database, { id, a, b, status }) {
    const { prompt, origin } = await database
      .selectFrom('fights')
      .innerJoin('editions', 'editions.id', 'fights.editionId')
      .select(['prompt', 'origin'])
      .where('fights.id', '=', id)
      .executeTakeFirstOrThrow();
    const sample = origin === 'sample';
    const chain = DUEL_CHAINS[sample ? 'sample' : 'crowd'];
    return {
      title: null,
      sample,
      chain,
      prompt: status === 'ready' ? prompt : null,
      names: { a, b },
    };
  },
};

export type Tallies = Map<string, Tally>;

/** For a row of `fights`: its weights as last worked out, or null if each pick weighs 1. */
export const FIGHT_WEIGHTS = sql<BySide<number> | null>`(
  select weights -> fights.id from weighings where weighings.edition_id = fights.edition_id)`;

export async function talliesOf(database: Database, fightIds: string[]): Promise<Tallies> {
  const rows = await database
    .selectFrom('tallies')
    .innerJoin('fights', 'fights.id', 'fightId')
    .select(['fightId', 'a', 'b', FIGHT_WEIGHTS.as('weights')])
    .where('fightId', '=', sql<string>`any(${fightIds}::text[])`)
    .execute();
  return new Map(
    rows.map(({ fightId, a, b, weights }) => [fightId, { a, b, ...(weights && { weights }) }]),
  );
}
