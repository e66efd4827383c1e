import type { Fixture } from '../../../shared/league/records.ts';
import type { Database } from '../../platform/database/database.ts';
import { inPool } from './pools.ts';
import type { PoolKey } from './tables.ts';

export const BATCH_SIZE = 24;

export async function insertBatches(
  database: Database,
  { leagueId, game }: PoolKey,
  fixtures: Fixture[],
) {
  const rows = [];
  for (let start = 0; start < fixtures.length; start += BATCH_SIZE) {
    const batch = fixtures.slice(start, start + BATCH_SIZE);
    rows.push({ leagueId, game, fixtures: JSON.stringify(batch) });
  }
  if (rows.length > 0) await database.insertInto('leagueBatches').values(rows).execute();
}

export async function handedOut(database: Database, key: PoolKey): Promise<Fixture[]> {
  const query = database.selectFrom('leagueBatches').select('fixtures').where(inPool(key));
  return (await query.execute()).flatMap(({ fixtures }) => fixtures);
}

export function waitingBatches(database: Database) {
  return database.selectFrom('leagueBatches').select('id').orderBy('id').execute();
}

export function findBatch(database: Database, id: number) {
  return database
    .selectFrom('leagueBatches')
    .innerJoin('leagues', 'leagues.id', 'leagueId')
    .select(['leagueId', 'game', 'fixtures', 'limits'])
    .where('leagueBatches.id', '=', id)
    .executeTakeFirst();
}

/** Leaves in a batch only what is still to play. False if the batch has been withdrawn. */
export async function shrinkBatch(
  database: Database,
  id: number,
  left: Fixture[],
): Promise<boolean> {
  const query =
    left.length > 0
      ? database
          .updateTable('leagueBatches')
          .set({ fixtures: JSON.stringify(left) })
          .where('id', '=', id)
          .returning('id')
      : database.deleteFrom('leagueBatches').where('id', '=', id).returning('id');
  return (await query.execute()).length > 0;
}

export async function withdrawBatches(database: Database, leagueId: string): Promise<void> {
  await database.deleteFrom('leagueBatches').where('leagueId', '=', leagueId).execute();
}

/** The names of the league jobs that some worker holds. */
export async function heldJobs(database: Database, now: number): Promise<Set<string>> {
  const leases = await database
    .selectFrom('leases')
    .select('name')
    .where('name', 'like', 'league:%')
    .where('expiresAt', '>', new Date(now))
    .execute();
  return new Set(leases.map(({ name }) => name));
}
