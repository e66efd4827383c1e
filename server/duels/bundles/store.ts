// Every query here is held to closed editions, so nothing built on them can unblind a live fight.
import { sql } from 'kysely';
import type { BySide } from '../../../shared/ballots/choices.ts';
import type { Weights } from '../../../shared/ballots/split.ts';
import { DUEL_CHAINS } from '../../../shared/duels/bundles/places.ts';
import type { Source } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Kind } from '../../../shared/outputs/kinds.ts';
import { noteOf } from '../../fights/takedowns/store.ts';
import type { Database } from '../../platform/database/database.ts';
import { BUILD_SUMMARIES } from '../editions/fight-store.ts';

/** Closed editions in the order in which they went live, which is the order of their chain. */
export function closedEditionsOf(database: Database, source: Source) {
  const published = sql<boolean>`exists (
    select from bundles where chain = ${DUEL_CHAINS[source]} and subject = editions.id)`;
  return database
    .selectFrom('editions')
    .select(['id', 'liveAt', 'closedAt', published.as('published')])
    .select(sql<number>`coalesce(last_ruling, 0)`.as('lastRuling'))
    .where('status', '=', 'closed')
    .where('origin', source === 'sample' ? '=' : '<>', 'sample')
    .orderBy('liveOrder')
    .$narrowType<{ closedAt: Date }>()
    .execute();
}

export type ClosedEdition = Awaited<ReturnType<typeof closedEditionsOf>>[number];

export async function fightIdsOfKind(database: Database, closedEditionIds: string[], kind: Kind) {
  const fights = await database
    .selectFrom('fights')
    .innerJoin('editions', 'editions.id', 'fights.editionId')
    .select('fights.id')
    .where('editionId', '=', sql<string>`any(${closedEditionIds}::text[])`)
    .where('kind', '=', kind)
    .execute();
  return new Set(fights.map(({ id }) => id));
}

/** The fights that were committed to, by edition and then in card order. */
export function closedFights(
  database: Database,
  by: 'fights.id' | 'fights.editionId',
  ids: string[],
) {
  return database
    .selectFrom('fights')
    .innerJoin('editions', 'editions.id', 'fights.editionId')
    .leftJoin('tallies', 'tallies.fightId', 'fights.id')
    .select(['fights.id', 'editionId', 'origin', 'liveAt', 'promptId', 'commitment', 'nonce'])
    .select('kind')
    .select([
      sql<string | null>`case when fights.status = 'ready' then prompt end`.as('prompt'),
      noteOf(sql`fights.id`).as('pulled'),
      sql<boolean>`fights.id in (select fight_id from voided_fights)`.as('voided'),
      sql<BySide<number>>`json_build_object('a', coalesce(a, 0), 'b', coalesce(b, 0))`.as('picks'),
      sql<Weights | null>`(
        select weights -> fights.id from weighings where edition_id = editions.id)`.as('weights'),
      BUILD_SUMMARIES,
    ])
    .where(by, '=', sql<string>`any(${ids}::text[])`)
    .where('editions.status', '=', 'closed')
    .where('fights.status', '<>', 'dropped')
    .where('commitment', 'is not', null)
    .orderBy('liveOrder')
    .orderBy('slot')
    .$narrowType<{ commitment: string }>()
    .execute();
}

export type ClosedFight = Awaited<ReturnType<typeof closedFights>>[number];

export function duelTotals(database: Database, { sample }: { sample: boolean }) {
  const ballotsWhen = (status: string) =>
    sql<number>`coalesce(sum(last_position) filter (where status = ${status}), 0)`;
  return database
    .selectFrom('editions')
    .select([
      sql<number>`count(*) filter (where status = 'closed')`.as('closedEditions'),
      ballotsWhen('closed').as('closedBallots'),
      ballotsWhen('live').as('liveBallots'),
    ])
    .where('origin', sample ? '=' : '<>', 'sample')
    .executeTakeFirstOrThrow();
}
