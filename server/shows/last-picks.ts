// Between a round's lock and its names, every hub gets to store what reached it in time.
import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'kysely';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import type { Command } from '../../shared/shows/hosting.ts';
import type { Json } from '../platform/database/database.ts';
import { quietly } from '../platform/database/writes.ts';
import { newId } from '../platform/ids.ts';
import { Loop, type Alarm } from '../platform/loop.ts';
import type { Platform } from '../platform/platform.ts';
import { notLocked, obey } from './commands.ts';
import { closesAtOf, currentRound } from './phases.ts';
import type { Workshop } from './rounds.ts';
import { latestState } from './store.ts';
import type { Round } from './tables.ts';

/** By fight, when the oldest pick or guess that is not stored yet arrived. */
type WaitingSince = Record<string, number>;

declare module '../platform/changes.ts' {
  interface Topics {
    /** A host is waiting for the hubs' reports. */
    'last-picks': true;
  }
}

declare module '../platform/database/database.ts' {
  interface Tables {
    /** Each hub's latest report. `seenAt` is by the database's clock, and the rest by the hub's. */
    showHubs: { id: string; seenAt: Date; ownTime: number; waitingSince: Json<WaitingSince> };
  }
}

/** A hub that has not reported for this long is taken for dead, until it reports again. */
const SILENCE_MS = 5 * SECOND;
const SILENT_SINCE = sql<Date>`now() - ${sql.lit(SILENCE_MS)} * interval '1 millisecond'`;
/** After the database has been away, every hub looks silent until its next report. */
const LEAST_PATIENCE_MS = 2 * SECOND;
/** Ends the wait for a hub that reports and never catches up, as when its clock is far behind. */
const MOST_PATIENCE_MS = 30 * SECOND;
/** A phone that is told to try again does so within this long. */
const RESENT_WITHIN_MS = 10 * SECOND;
const LOOK_EVERY_MS = 25;

const HAS_OPEN_ROUND = sql<boolean>`exists (select from show_rounds
  where status = 'opened' and show_id in (select id from shows where status = 'live'))`;

const SHOWS_NAMES: Command['action'][] = ['result', 'void', 'finish', 'end'];

interface Waiting {
  fightId: string;
  arrivedAt: number;
  /** Copies of the request that are being worked on. */
  copies: number;
  /** If storing failed, until when the request is expected back, by `performance.now()`. */
  expectedUntil: number;
}

/** Knows which picks and guesses this hub has yet to store, and tells the other hubs. */
export class LastPicks {
  private readonly id = newId('h');
  /** By request, in the order of arrival. */
  private readonly waiting = new Map<string, Waiting>();
  private readonly platform: Platform;
  /** The embedded database has no other hubs. */
  private readonly isAlone: boolean;
  private readonly reporting: Loop;

  /** The first report is made before the hub takes a pick, so that no other hub overlooks it. */
  static async start(workshop: Workshop): Promise<LastPicks> {
    const lastPicks = new LastPicks(workshop);
    await lastPicks.reporting.run();
    return lastPicks;
  }

  private constructor(private readonly workshop: Workshop) {
    const platform = (this.platform = workshop.platform);
    this.isAlone = !platform.settings.DATABASE_URL;
    platform.lifetime.onEnd(() =>
      platform.database.deleteFrom('showHubs').where('id', '=', this.id).execute(),
    );
    const topics = ['shows', 'last-picks'] as const;
    const options = { name: 'last picks', everyMs: SECOND, restMs: LOOK_EVERY_MS, topics };
    this.reporting = new Loop(platform, { ...options, sleeps: true }, (alarm) =>
      this.report(alarm),
    );
  }

  /**
   * Call this as soon as a pick or a guess arrives. A request that could not be stored keeps its
   * time of arrival when it comes again unchanged, so an outage does not make it late.
   */
  async take<Answer>(
    request: { fightId: string },
    store: (arrivedAt: number) => Promise<Answer>,
  ): Promise<Answer> {
    const [key, { fightId }] = [JSON.stringify(request), request];
    const fresh = { fightId, arrivedAt: this.platform.clock.now(), copies: 0, expectedUntil: 0 };
    const entry = this.waiting.get(key) ?? fresh;
    this.waiting.set(key, entry);
    entry.copies++;
    this.reporting.wake();
    let isExpectedBack = false;
    try {
      return await store(entry.arrivedAt);
    } catch (error) {
      isExpectedBack = !(error instanceof Refusal) || error.code === 'unavailable';
      throw error;
    } finally {
      entry.expectedUntil = isExpectedBack ? performance.now() + RESENT_WITHIN_MS : 0;
      if (--entry.copies === 0 && !isExpectedBack) this.waiting.delete(key);
    }
  }

  /** If the command would show a round's names, this locks the round and waits for its last picks. */
  async before(series: string, command: Command): Promise<void> {
    if (!SHOWS_NAMES.includes(command.action)) return;
    let round = await this.openRound(series);
    const meant = 'fightId' in command ? command.fightId : undefined;
    if (!round || (meant !== undefined && meant !== round.id)) return;
    if (this.platform.clock.now() < closesAtOf(round)) {
      // Refused here, or the timer could run out before it is obeyed, with no wait in between.
      if (command.action === 'result') throw notLocked();
      await obey(this.workshop, series, { action: 'lock', fightId: round.id });
      round = await this.openRound(series);
    }
    if (round) await this.untilStored(round);
  }

  private async openRound(series: string) {
    const round = currentRound(await latestState(this.platform.database, series));
    return round?.status === 'opened' ? round : undefined;
  }

  private async untilStored(round: Round): Promise<void> {
    const { database, changes, clock, log } = this.platform;
    const [fightId, closesAt] = [round.id, closesAtOf(round)];
    // Hubs are silent between rounds, so only their silence since the opening counts.
    const openForMs = clock.now() - (round.openedAt?.getTime() ?? 0);
    const patienceMs = Math.max(LEAST_PATIENCE_MS, SILENCE_MS - openForMs);
    const began = performance.now();
    const isBehind = () => (this.waitingSince()[fightId] ?? clock.now()) < closesAt;
    while (isBehind() || (await this.isAnotherBehind(fightId, closesAt))) {
      const waitedMs = performance.now() - began;
      if (waitedMs > MOST_PATIENCE_MS) {
        return log.warn({ fightId }, "A hub did not store a round's last picks in time.");
      }
      if (waitedMs > patienceMs) {
        await database.deleteFrom('showHubs').where('seenAt', '<', SILENT_SINCE).execute();
      }
      changes.announce('last-picks');
      await delay(LOOK_EVERY_MS);
    }
  }

  private async isAnotherBehind(fightId: string, closesAt: number): Promise<boolean> {
    if (this.isAlone) return false;
    const behind = await this.platform.database
      .selectFrom('showHubs')
      .select('id')
      .where('id', '<>', this.id)
      .where(sql`least(own_time, (waiting_since ->> ${fightId}::text)::bigint)`, '<', closesAt)
      .execute();
    return behind.length > 0;
  }

  /** Forgets the requests that were expected back and have not come, and sums up the rest. */
  private waitingSince(): WaitingSince {
    const [since, now] = [new Map<string, number>(), performance.now()];
    for (const [key, { fightId, arrivedAt, copies, expectedUntil }] of this.waiting) {
      if (copies === 0 && expectedUntil < now) this.waiting.delete(key);
      else if (!since.has(fightId)) since.set(fightId, arrivedAt);
    }
    return Object.fromEntries(since);
  }

  /** Nobody waits for a hub between rounds, so it falls silent then. A round's opening wakes it. */
  private async report(alarm: Alarm): Promise<void> {
    const { database, clock } = this.platform;
    const waitingSince = JSON.stringify(this.waitingSince());
    if (this.waiting.size > 0) alarm.stayAwake();
    if (this.isAlone) return;
    const report = { seenAt: sql<Date>`now()`, ownTime: clock.now(), waitingSince };
    const { hasOpenRound } = await quietly(database)
      .insertInto('showHubs')
      .values({ id: this.id, ...report })
      .onConflict((conflict) => conflict.column('id').doUpdateSet(report))
      .returning(HAS_OPEN_ROUND.as('hasOpenRound'))
      .executeTakeFirstOrThrow();
    if (hasOpenRound) alarm.stayAwake();
  }
}
