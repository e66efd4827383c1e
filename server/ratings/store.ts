import { sql } from 'kysely';
import type { Leaderboard } from '../../shared/protocol/leaderboard.ts';
import type { FightTally } from '../../shared/ratings/fights.ts';
import type { Database, Json } from '../platform/database/database.ts';

declare module '../platform/database/database.ts' {
  interface Tables {
    /** The latest fit, and the revision of the record that it covers. */
    leaderboards: { name: string; revision: number; body: Json<Leaderboard> };
  }
}

const DUELS = 'duels';

/** Grows whenever a rating could move, so an unchanged figure means no refit is needed. */
export async function recordRevision(database: Database): Promise<number> {
  const total = sql<number>`coalesce(sum(revision), 0)`.as('revision');
  return (await database.selectFrom('editions').select(total).executeTakeFirstOrThrow()).revision;
}

/** Live and closed fights as they stand. Sample and real ones are never read together. */
export async function fightTallies(
  database: Database,
  source: Leaderboard['source'],
): Promise<FightTally[]> {
  const modelOn = (side: string) =>
    sql<string>`(select model from builds where fight_id = fights.id and side = ${side})`;
  const rows = await database
    .selectFrom('tallies')
    .innerJoin('fights', 'fights.id', 'tallies.fightId')
    .innerJoin('editions', 'editions.id', 'fights.editionId')
    .select(['fights.id', 'a', 'b', modelOn('a').as('first'), modelOn('b').as('second')])
    .where('editions.status', 'in', ['live', 'closed'])
    .where('fights.status', '=', 'ready')
    .where('fights.id', 'not in', database.selectFrom('voidedFights').select('fightId'))
    .where('origin', source === 'sample' ? '=' : '<>', 'sample')
    .execute();
  return rows.map(({ id, a, b, first, second }) => ({
    id,
    competitors: { a: first, b: second },
    picks: { a, b },
  }));
}

export function storedLeaderboard(database: Database) {
  const query = database.selectFrom('leaderboards').select(['revision', 'body']);
  return query.where('name', '=', DUELS).executeTakeFirst();
}

/** A slow worker's older fit never replaces a newer one. */
export async function saveLeaderboard(
  database: Database,
  revision: number,
  leaderboard: Leaderboard,
) {
  const fit = { revision, body: JSON.stringify(leaderboard) };
  await database
    .insertInto('leaderboards')
    .values({ name: DUELS, ...fit })
    .onConflict((conflict) =>
      conflict.column('name').doUpdateSet(fit).where('leaderboards.revision', '<=', revision),
    )
    .execute();
}
