import type { PoolStanding } from '../../shared/league/pool.ts';
import { SECOND } from '../../shared/time.ts';
import { raiseAlert } from '../alerts/store.ts';
import type { Platform } from '../platform/platform.ts';
import { startThread, type Thread } from '../platform/thread.ts';
import type { ReviewOrder, ReviewThread } from './review-thread.ts';
import { attemptsIn, updateAttempt } from './store/attempts.ts';
import { BATCH_SIZE, handedOut, insertBatches } from './store/batches.ts';
import { updateLeague, withLeague } from './store/leagues.ts';
import { outcomesText } from './store/matches.ts';
import { readPool, saveStanding } from './store/pools.ts';
import type { PoolKey } from './store/tables.ts';
import { SHOWN, WORK } from './topics.ts';

/** Enough to keep several machines busy, and little enough that a newcomer is soon played. */
const MOST_HANDED_OUT = 24 * BATCH_SIZE;
const IDLE_MS = 30 * SECOND;

/** Brings a game's standing up to date, quarantines the unreliable, and hands out matches. */
export class Reviewer {
  private thread: Thread<ReviewThread> | undefined;
  private idle: NodeJS.Timeout | undefined;
  private busy = 0;

  constructor(private readonly platform: Platform) {
    platform.lifetime.onEnd(() => this.stopThread());
  }

  /** `refield` says, of the standing so far, whether to fix the next reference field. */
  async review(key: PoolKey, refield?: (earlier: PoolStanding) => boolean): Promise<PoolStanding> {
    const { database, changes } = this.platform;
    const pool = await readPool(database, key);
    // Read before the matches, so that a batch which ends meanwhile is seen in one or the other.
    const waiting = await handedOut(database, key);
    const { standing, quarantined, fixtures } = await this.inThread({
      earlier: pool.standing,
      attempts: await attemptsIn(database, key),
      outcomesText: await outcomesText(database, key),
      handedOut: waiting,
      room: MOST_HANDED_OUT - waiting.length,
      refield: refield?.(pool.standing) ?? false,
    });
    const saved = await withLeague(database, key.leagueId, async (transaction, status) => {
      if (!(await saveStanding(transaction, pool, standing))) return false;
      for (const { id, quarantine } of quarantined)
        await updateAttempt(transaction, id, { quarantine });
      if (status === 'running') await insertBatches(transaction, key, fixtures);
      await updateLeague(transaction, key.leagueId);
      return true;
    });
    if (!saved) return this.review(key, refield);

    for (const { id, model, quarantine, forgivenThrough } of quarantined) {
      const message = `Program ${id} (${model}, ${key.game}) is in quarantine. ${quarantine}`;
      await raiseAlert(this.platform, `quarantine:${id}:${forgivenThrough}`, message);
    }
    changes.announce(SHOWN);
    if (fixtures.length > 0) changes.announce(WORK);
    return standing;
  }

  private async inThread(order: ReviewOrder) {
    this.platform.lifetime.signal.throwIfAborted();
    clearTimeout(this.idle);
    this.busy++;
    this.thread ??= startThread<ReviewThread>('server/league/review-thread');
    return this.thread.api.review(order).finally(() => {
      if (--this.busy === 0) this.idle = setTimeout(() => void this.stopThread(), IDLE_MS).unref();
    });
  }

  private async stopThread(): Promise<void> {
    const { thread } = this;
    this.thread = undefined;
    await thread?.stop();
  }
}
