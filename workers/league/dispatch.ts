import { setTimeout as delay } from 'node:timers/promises';
import { Reviewer } from '../../server/league/reviewer.ts';
import { MatchPool } from '../../server/league/sandbox/match-pool.ts';
import { pendingAttempts } from '../../server/league/store/attempts.ts';
import { BATCH_SIZE, heldJobs, waitingBatches } from '../../server/league/store/batches.ts';
import { poolsToReview } from '../../server/league/store/pools.ts';
import type { PoolKey } from '../../server/league/store/tables.ts';
import type { ModelCaller } from '../../server/models/caller.ts';
import { Loop, type LoopOptions } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { runAttempt } from './attempt.ts';
import { playBatch } from './batch.ts';
import { JobQueue, type Task } from './job-queue.ts';

const ATTEMPTS_AT_ONCE = 4;
const REVIEWS_AT_ONCE = 16;
/** A review rests for a few times as long as it took, so that a large pool stays a small load. */
const REST = { leastMs: 250, factor: 5 };

/** Finds what the leagues need done, and does this worker's share of it. */
export function startLeagueWork(platform: Platform, caller: ModelCaller): Loop {
  const { database, clock, settings, lifetime } = platform;
  const matchPool = new MatchPool(settings.LEAGUE_THREADS, { background: true });
  lifetime.onEnd(() => matchPool.close());
  const reviewer = new Reviewer(platform);
  const queueOf = (size: number) => new JobQueue(platform, size, () => void loop.run());
  const [reviews, imports, writers] = [
    queueOf(REVIEWS_AT_ONCE),
    queueOf(ATTEMPTS_AT_ONCE),
    queueOf(ATTEMPTS_AT_ONCE),
  ];
  // One batch more than the threads can take, so that none waits for the database.
  const matches = queueOf(Math.ceil(matchPool.size / BATCH_SIZE) + 1);

  const reviewTask = (pool: PoolKey): Task => ({
    name: `league:review:${pool.leagueId}:${pool.game}`,
    async work(signal) {
      const isThis = ({ leagueId, game }: PoolKey) =>
        leagueId === pool.leagueId && game === pool.game;
      while ((await poolsToReview(database)).some(isThis)) {
        const started = performance.now();
        await reviewer.review(pool);
        const restMs = Math.max(REST.leastMs, REST.factor * (performance.now() - started));
        await delay(Math.min(restMs, 2 * SECOND), undefined, { signal });
      }
    },
  });
  const attemptTask = ({ id }: { id: string }): Task => ({
    name: `league:attempt:${id}`,
    work: (signal) => runAttempt({ platform, caller, signal }, matchPool, id),
  });
  const batchTask = ({ id }: { id: number }): Task => ({
    name: `league:batch:${id}`,
    work: (signal) => playBatch(platform, matchPool, id, signal),
  });

  const options: LoopOptions = {
    name: 'league',
    everyMs: 5 * SECOND,
    topics: ['league-work'],
    restMs: 20,
    sleeps: true,
  };
  const loop: Loop = new Loop(platform, options, async (alarm) => {
    const pools = await poolsToReview(database);
    const attempts = await pendingAttempts(database);
    const batches = await waitingBatches(database);
    if (pools.length + attempts.length + batches.length === 0) return;
    alarm.stayAwake();
    const held = await heldJobs(database, clock.now());
    reviews.take(pools.map(reviewTask), held);
    matches.take(batches.map(batchTask), held);
    imports.take(attempts.filter(({ origin }) => origin === 'imported').map(attemptTask), held);
    const unwritten = attempts.filter(({ origin }) => origin === 'generated');
    const callable = await caller.spending.callable(unwritten, 'mayCallBesideReserve');
    if (callable.length > 0) writers.take(callable.map(attemptTask), held);
  });
  return loop;
}
