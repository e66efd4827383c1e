import {
  saveClosedRatings,
  saveLeaderboard,
  storedLeaderboard,
} from '../../../server/duels/leaderboard/fit-store.ts';
import {
  fightsOfEditions,
  recordRevisions,
  revealedEditions,
} from '../../../server/duels/leaderboard/store.ts';
import { storeWeights } from '../../../server/duels/picks/weighing.ts';
import { readValue, writeValue } from '../../../server/platform/arena-values.ts';
import type { Topic } from '../../../server/platform/changes.ts';
import { quietly } from '../../../server/platform/database/writes.ts';
import { Loop, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { Thread } from '../../../server/platform/thread.ts';
import { sourceSchema } from '../../../shared/duels/leaderboard/protocol.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type { RecordApi } from './record-thread.ts';

/** Short queries let picks in between, on the embedded database's one connection. */
const EDITIONS_PER_READ = 100;

/** SAMPLES as it was at the last fit, since hiding the samples is not leaving them for good. */
const FITTED_WITH_SAMPLES = 'fitted-with-samples';

/** The fits have their own thread, since a hub may share this process. */
class Refitter {
  private readonly thread = new Thread<RecordApi>('workers/duels/leaderboard/record-thread', {
    work: 'Fitting the ratings',
    seconds: 600,
    heapMb: 2048,
    urgent: true,
    onMemoryLost: () => {
      this.held.clear();
      this.closedRevision = undefined;
    },
  });
  /** The state in which the thread has each edition. */
  private readonly held = new Map<string, string>();
  /** Unset at first, so the first pass always fits: the prior may be new with this start. */
  private closedRevision: number | undefined;
  private withSamples: string | undefined;

  constructor(private readonly platform: Platform) {
    platform.lifetime.onEnd(() => this.thread.stop());
  }

  async pass(): Promise<void> {
    const { database, settings, changes } = this.platform;
    const prior = settings.RATING_PRIOR;
    // Read before the tallies, so that a pick in between leads to another pass.
    const [{ all, closed, liveId }, stored] = await Promise.all([
      recordRevisions(database),
      storedLeaderboard(database),
    ]);
    const closedChanged = closed !== this.closedRevision;
    const { SAMPLES } = settings;
    this.withSamples ??= (await readValue(database, FITTED_WITH_SAMPLES)) ?? 'true';
    const switched = String(SAMPLES) !== this.withSamples;
    if (!closedChanged && !switched && stored?.revision === all) return;

    await this.catchUp(closedChanged ? undefined : liveId ? [liveId] : []);
    const shown = (switched ? undefined : stored?.body.source) ?? 'sample';
    const leaderboard = await this.thread.call('leaderboard', prior, SAMPLES ? shown : 'crowd');
    await saveLeaderboard(quietly(database), all, leaderboard);
    if (switched) await writeValue(database, FITTED_WITH_SAMPLES, String(SAMPLES));
    this.withSamples = String(SAMPLES);
    changes.announce('ratings');
    if (!closedChanged) return;

    for (const source of sourceSchema.options) {
      const body = await this.thread.call('closedRatings', prior, source);
      await saveClosedRatings(database, source, { revision: closed, prior, body });
    }
    this.closedRevision = closed;
  }

  private async catchUp(onlyIds?: string[]): Promise<void> {
    const { database } = this.platform;
    const stateOf = (edition: { status: string; revision: number }) =>
      `${edition.status} ${edition.revision}`;
    const changed = (await revealedEditions(database, onlyIds)).filter(
      (edition) => this.held.get(edition.id) !== stateOf(edition),
    );
    while (changed.length > 0) {
      const editions = changed.splice(0, EDITIONS_PER_READ);
      const ids = editions.map(({ id }) => id);
      await storeWeights(database, ids);
      const fights = await fightsOfEditions(database, ids);
      await this.thread.call(
        'hold',
        editions.map(({ id, origin, status, liveAt, liveOrder }) => ({
          id,
          liveOrder,
          liveAt: liveAt.toISOString(),
          source: origin === 'sample' ? 'sample' : 'crowd',
          closed: status === 'closed',
          fights: fights.filter(({ editionId }) => editionId === id),
        })),
      );
      for (const edition of editions) this.held.set(edition.id, stateOf(edition));
    }
  }
}

/** Keeps the leaderboard, the model pages and the comparisons current. */
export function startRefitting(platform: Platform): Loop {
  const refitter = new Refitter(platform);
  const topics: Topic[] = ['ballots', 'editions'];
  const options: LoopOptions = {
    name: 'ratings',
    everyMs: SECOND / 2,
    topics,
    restMs: 100,
    sleeps: true,
  };
  return new Loop(platform, options, () => refitter.pass());
}
