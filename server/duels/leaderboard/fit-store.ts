import { sql } from 'kysely';
import type { ClosedKinds } from '../../../shared/duels/leaderboard/comparison.ts';
import type { Leaderboard, Source } from '../../../shared/duels/leaderboard/protocol.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type { Prior } from '../../../shared/ratings/fights.ts';
import type { Database, Json } from '../../platform/database/database.ts';
import { Feed } from '../../platform/feed.ts';
import type { LoopOptions } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';

declare module '../../platform/changes.ts' {
  interface Topics {
    /** A new fit is stored. */
    ratings: true;
  }
}

declare module '../../platform/database/database.ts' {
  interface Tables {
    /** The latest fit, and the revision of the record that it covers. */
    leaderboards: { name: string; revision: number; body: Json<Leaderboard> };
    /** The same for closed editions alone. */
    closedRatings: { source: Source; revision: number; prior: Prior; body: Json<ClosedKinds> };
  }
}

const DUELS = 'duels';

export function storedLeaderboard(database: Database) {
  const query = database.selectFrom('leaderboards').select(['revision', 'body']);
  return query.where('name', '=', DUELS).executeTakeFirst();
}

export async function shownSource(database: Database): Promise<Source | undefined> {
  const query = database
    .selectFrom('leaderboards')
    .select(sql<Source>`body ->> 'source'`.as('source'));
  return (await query.where('name', '=', DUELS).executeTakeFirst())?.source;
}

/** A slow worker's older fit never replaces a newer one. */
export async function saveLeaderboard(
  database: Database,
  revision: number,
  leaderboard: Leaderboard,
) {
  await database
    .insertInto('leaderboards')
    .values({ name: DUELS, revision, body: JSON.stringify(leaderboard) })
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet((update) => ({ revision, body: update.ref('excluded.body') }))
        .where('leaderboards.revision', '<=', revision),
    )
    .execute();
}

/** Changes whenever the stored fit does, and is much cheaper to read. */
export async function closedRatingsVersion(database: Database, source: Source) {
  const query = database.selectFrom('closedRatings').select(['revision', 'prior']);
  const row = await query.where('source', '=', source).executeTakeFirst();
  return JSON.stringify([source, row]);
}

export async function storedClosedRatings(database: Database, source: Source) {
  const query = database.selectFrom('closedRatings').select('body');
  return (await query.where('source', '=', source).executeTakeFirst())?.body;
}

export async function saveClosedRatings(
  database: Database,
  source: Source,
  fit: { revision: number; prior: Prior; body: string },
) {
  await database
    .insertInto('closedRatings')
    .values({ source, ...fit })
    .onConflict((conflict) =>
      conflict
        .column('source')
        .doUpdateSet(fit)
        .where('closedRatings.revision', '<=', fit.revision),
    )
    .execute();
}

/** The worker's latest fit. Empty until a worker has run. */
export function openLeaderboardFeed(platform: Platform): Promise<Feed<Leaderboard>> {
  const prior = platform.settings.RATING_PRIOR;
  const source = platform.settings.SAMPLES ? 'sample' : 'crowd';
  const empty: Leaderboard = { source, prior, settledCrowdFights: 0, standings: [] };
  const options: LoopOptions = { name: 'leaderboard', everyMs: SECOND / 2, topics: ['ratings'] };
  return Feed.open(
    platform,
    options,
    async () => (await storedLeaderboard(platform.database))?.body ?? empty,
  );
}
