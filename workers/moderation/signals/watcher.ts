import { holdAutomatically } from '../../../server/moderation/signals/judging.ts';
import { alertKeyOf, saveReport } from '../../../server/moderation/signals/store.ts';
import {
  positionBefore,
  watchedBallots,
  watchedContests,
  type WatchedContest,
} from '../../../server/moderation/signals/watch-store.ts';
import { raiseAlert } from '../../../server/platform/alerts.ts';
import { quietly } from '../../../server/platform/database/writes.ts';
import { Loop, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { Thread } from '../../../server/platform/thread.ts';
import { SECRET_HOURS } from '../../../shared/ballots/counting.ts';
import type { FoundSignal } from '../../../shared/moderation/signals/report.ts';
import { HOUR, MINUTE, SECOND } from '../../../shared/platform/time.ts';
import type { DetectorApi } from './detector-thread.ts';

/** Small enough that reading a page does not hold up a hub in the same process. */
const PAGE = 2000;
/** Only an examination drops a season's old ballots, so a quiet one's are let go after this. */
const QUIET_MS = 10 * MINUTE;
/** An examination costs much the same for three new ballots as for 300, so a trickle gets fewer. */
const TRICKLE = { ballots: 15, restMs: 4 * SECOND };

class Watcher {
  restMs = SECOND;
  private wasTrickle = false;
  private readonly detector = new Thread<DetectorApi>(
    'workers/moderation/signals/detector-thread',
    {
      work: 'Looking for stuffing',
      seconds: 600,
      heapMb: 2048,
      onMemoryLost: () => this.loaded.clear(),
    },
  );
  /** Per contest, the last position that the thread holds, and when it was added. */
  private readonly loaded = new Map<string, { through: number; at: number }>();

  constructor(private readonly platform: Platform) {
    platform.lifetime.onEnd(() => this.detector.stop());
  }

  async pass(): Promise<void> {
    const contests = await watchedContests(this.platform.database);
    const waiting = contests.reduce(
      (sum, { lastPosition, examined }) => sum + Math.max(0, lastPosition - examined),
      0,
    );
    const isTrickle = waiting > 0 && waiting < TRICKLE.ballots;
    // One small batch may be the start of a rush.
    this.restMs = isTrickle && this.wasTrickle ? TRICKLE.restMs : SECOND;
    this.wasTrickle = isTrickle;
    for (const contest of contests) {
      if (contest.lastPosition > contest.examined) await this.examine(contest);
    }
    // Tags must not live on in memory once they are erased from the database.
    for (const [id, { at }] of this.loaded) {
      const status = contests.find((contest) => contest.id === id)?.status;
      const busy = this.platform.clock.now() - at < QUIET_MS;
      if (status === 'live' || (status === 'open' && busy)) continue;
      this.loaded.delete(id);
      await this.detector.call('forget', id);
    }
  }

  private async examine({ id, kind, liveAt, lastPosition }: WatchedContest): Promise<void> {
    const { database, clock, changes } = this.platform;
    const now = clock.now();
    // A season is examined for as far back as all its ballots still have tags.
    const since = Math.max(liveAt.getTime(), kind === 'season' ? now - SECRET_HOURS * HOUR : 0);
    let after =
      this.loaded.get(id)?.through ??
      (kind === 'season' ? await positionBefore(database, id, since) : 0);
    while (after < lastPosition) {
      const through = Math.min(after + PAGE, lastPosition);
      await this.detector.call('add', id, await watchedBallots(database, id, { after, through }));
      this.loaded.set(id, { through, at: now });
      after = through;
    }

    const report = await this.detector.call('report', { id, kind, since });
    if (!(await saveReport(quietly(database), { contestId: id, lastPosition, now }, report)))
      return;
    changes.announce('signals');
    for (const signal of report.signals) await this.actOn(id, signal);
  }

  private async actOn(contestId: string, { id, account }: FoundSignal): Promise<void> {
    const { platform } = this;
    const key = await alertKeyOf(platform.database, id);
    await raiseAlert(platform, key, `Possible stuffing: ${account.summary}`);
    if (platform.settings.AUTO_HOLD && account.proposes === 'hold') {
      await holdAutomatically(platform, contestId, id);
    }
  }
}

/** Keeps signals current. The detector has its own thread, since a hub may share this process. */
export function startWatching(platform: Platform): Loop {
  const watcher = new Watcher(platform);
  const options: LoopOptions = {
    name: 'signals',
    everyMs: SECOND,
    restMs: () => watcher.restMs,
    sleeps: true,
    wakesOn: ['ballots'],
  };
  return new Loop(platform, options, () => watcher.pass());
}
