import {
  saveClosedRatings,
  saveLeaderboard,
  shownSource,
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
import { BriefLease } from '../../../server/platform/lease.ts';
import { Loop, type Alarm, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { Thread } from '../../../server/platform/thread.ts';
import { sourceSchema, type Source } from '../../../shared/duels/leaderboard/protocol.ts';
import { MINUTE, SECOND } from '../../../shared/platform/time.ts';
import type { RecordApi } from './record-thread.ts';

/** Short queries let picks in between, on the embedded database's one connection. */
const EDITIONS_PER_READ = 100;

/** Bars are most of a long table's cost, so between their fits it rests this many times as long. */
const BAR_RESTS = 300;
const LONG_FROM_MODELS = 20;

/** With a hub's tick, this brings a pick to the viewers' ratings within a second. */
const REST_MS = 400;

/** SAMPLES as it was at the last fit, since hiding the samples is not leaving them for good. */
const FITTED_WITH_SAMPLES = 'fitted-with-samples';

type Revealed = Awaited<ReturnType<typeof revealedEditions>>[number];

/** The fits have their own thread, since a hub may share this process. */
class Refitter {
  private readonly thread = new Thread<RecordApi>('workers/duels/leaderboard/record-thread', {
    work: 'Fitting the ratings',
    seconds: 600,
    heapMb: 2048,
    urgent: true,
    onMemoryLost: () => {
      this.held.clear();
      this.heldClosed = undefined;
    },
  });
  /** Each edition as it was when the thread was given it. */
  private readonly held = new Map<string, Revealed>();
  /** The revision of the closed editions that the thread has. */
  private heldClosed: number | undefined;
  private readonly lease: BriefLease;
  /** A process fits once whatever is stored, since the prior may be new with its start. */
  private hasFitted = false;
  private withSamples: string | undefined;
  private shown: Source | undefined;
  private lastRevision: number | undefined;
  private bars = { fittedAt: 0, restMs: 0 };

  constructor(private readonly platform: Platform) {
    this.lease = new BriefLease(platform, 'ratings');
    platform.lifetime.onEnd(() => this.thread.stop());
  }

  async pass(alarm: Alarm): Promise<void> {
    const { database, settings, clock } = this.platform;
    // Read before the tallies, so that a pick in between leads to another pass.
    const { all, closed, liveId, fitted, fittedClosed } = await recordRevisions(database);
    const withSamples = String(settings.SAMPLES);
    if (withSamples !== this.withSamples)
      this.withSamples = (await readValue(database, FITTED_WITH_SAMPLES)) ?? 'true';
    const switched = withSamples !== this.withSamples;
    const closedFits = fittedClosed.filter((revision) => revision >= closed).length;
    const closedIsOwed = !this.hasFitted || closedFits < sourceSchema.options.length;
    if (!closedIsOwed && !switched && (fitted ?? -1) >= all) return;

    // Until a pass finds nothing owed, since the lease's holder may die and the bars may be old.
    alarm.stayAwake();
    const isSameHistory = closed === this.heldClosed && !closedIsOwed && !switched;
    const freshBars =
      !isSameHistory || Math.abs(clock.now() - this.bars.fittedAt) >= this.bars.restMs;
    if (!freshBars && all === this.lastRevision) return;
    if (!(await this.lease.keep()) && this.hasFitted) return;

    // While the closed editions stay as they are, only the live one can have changed.
    const live = closed === this.heldClosed && this.held.get(liveId ?? '');
    await this.catchUp(live ? [live] : await this.changedEditions(), freshBars);
    this.heldClosed = closed;
    if (freshBars) this.shown = switched ? undefined : await shownSource(database);
    const source = settings.SAMPLES ? (this.shown ?? 'sample') : 'crowd';
    await this.fitLeaderboard(all, source, freshBars);
    if (switched) await writeValue(database, FITTED_WITH_SAMPLES, withSamples);
    this.withSamples = withSamples;
    if (closedIsOwed) await this.fitClosed(closed);
    this.hasFitted = true;
  }

  private async fitLeaderboard(revision: number, shown: Source, freshBars: boolean): Promise<void> {
    const { database, settings, changes, clock } = this.platform;
    const began = performance.now();
    const leaderboard = await this.thread.call('leaderboard', settings.RATING_PRIOR, shown, {
      freshBars,
    });
    const tables = [leaderboard.standings, ...Object.values(leaderboard.kinds ?? {})];
    const isLong = tables.some(({ length }) => length >= LONG_FROM_MODELS);
    const restMs = isLong ? Math.min(BAR_RESTS * (performance.now() - began), MINUTE) : 0;
    if (freshBars) this.bars = { fittedAt: clock.now(), restMs };
    // With older bars a fit does not cover its revision, so any worker can see that one is owed.
    await saveLeaderboard(quietly(database), freshBars ? revision : revision - 1, leaderboard);
    this.lastRevision = revision;
    this.shown = leaderboard.source;
    changes.announce('ratings');
  }

  private async fitClosed(revision: number): Promise<void> {
    const { database, settings } = this.platform;
    const prior = settings.RATING_PRIOR;
    for (const source of sourceSchema.options) {
      const body = await this.thread.call('closedRatings', prior, source);
      await saveClosedRatings(database, source, { revision, prior, body });
    }
  }

  private async changedEditions(): Promise<Revealed[]> {
    return (await revealedEditions(this.platform.database)).filter(({ id, status, revision }) => {
      const held = this.held.get(id);
      return held?.status !== status || held.revision !== revision;
    });
  }

  private async catchUp(changed: Revealed[], storing: boolean): Promise<void> {
    const { database } = this.platform;
    while (changed.length > 0) {
      const editions = changed.splice(0, EDITIONS_PER_READ);
      const ids = editions.map(({ id }) => id);
      if (storing) await storeWeights(database, ids);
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
      for (const edition of editions) this.held.set(edition.id, edition);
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
    restMs: REST_MS,
    sleeps: true,
  };
  return new Loop(platform, options, (alarm) => refitter.pass(alarm));
}
