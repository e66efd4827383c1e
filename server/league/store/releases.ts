import { sql } from 'kysely';
import { SCORING_POLICY } from '../../../shared/league/boards.ts';
import type { PoolStanding } from '../../../shared/league/pool.ts';
import type { Database } from '../../platform/database/database.ts';

export const CHAIN = 'league';

export interface ReleaseKey {
  leagueId: string;
  number: number;
}

export const subjectOf = ({ leagueId, number }: ReleaseKey) => `${leagueId}.${number}`;

/** Oldest first, each with the number of its bundle once it has been published. */
export function listReleases(database: Database, leagueId?: string) {
  return database
    .selectFrom('leagueReleases')
    .leftJoin('bundles', (join) =>
      join
        .on('chain', '=', CHAIN)
        .on('subject', '=', sql`league_id || '.' || league_releases.number`),
    )
    .select(['leagueId', 'leagueReleases.number', 'releasedAt', 'final', 'policy'])
    .select('bundles.number as bundle')
    .where((where) => where.and({ leagueId }))
    .orderBy('releasedAt')
    .orderBy('leagueReleases.number')
    .execute();
}

export function readRelease(database: Database, { leagueId, number }: ReleaseKey) {
  const query = database.selectFrom('leagueReleases').selectAll();
  return query.where((where) => where.and({ leagueId, number })).executeTakeFirstOrThrow();
}

export async function insertRelease(
  database: Database,
  release: ReleaseKey & { releasedAt: Date; final: boolean },
  pools: PoolStanding[],
): Promise<void> {
  const row = { ...release, policy: SCORING_POLICY, pools: JSON.stringify(pools) };
  await database.insertInto('leagueReleases').values(row).execute();
}
