import { setTimeout as delay } from 'node:timers/promises';
import { CATCH_UP_MS, type Topic } from './changes.ts';
import type { Platform } from './platform.ts';

export interface LoopOptions {
  name: string;
  everyMs: number;
  /** Changes that bring the next pass forward. */
  topics?: readonly Topic[];
  /** The least pause between passes, however many changes arrive. It may depend on the last pass. */
  restMs?: number | ((tookMs: number) => number);
  /**
   * Whether to skip passes until something is written to the database, by any process. A pass
   * whose work depends on the time, or is left undone, must then say so to its `Alarm`.
   */
  sleeps?: boolean;
  /** Changes that are written `quietly`, and end its sleep all the same. */
  wakesOn?: readonly Topic[];
}

/** How a pass limits the sleep that follows it. */
export interface Alarm {
  /** Ends the sleep at the first of these instants that was still to come when the pass began. */
  at(...instants: number[]): void;
  stayAwake(): void;
}

/** Repeats work until the process ends. Passes never overlap, and one that fails is retried. */
export class Loop {
  private current: Promise<unknown> = Promise.resolve();
  private queued: Promise<void> | undefined;
  private failing = false;
  private tookMs = 0;
  private sleep = { from: 0, until: 0 };

  constructor(
    private readonly platform: Platform,
    private readonly options: LoopOptions,
    private readonly work: (alarm: Alarm) => Promise<unknown>,
  ) {
    const stopTicking = platform.clock.every(options.everyMs, () => {
      if (!this.isAsleep) void this.run();
    });
    for (const topic of options.sleeps ? ['anything' as const, ...(options.wakesOn ?? [])] : [])
      platform.changes.listen(topic, () => this.wake());
    for (const topic of options.topics ?? []) platform.changes.listen(topic, () => void this.run());
    platform.lifetime.onEnd(() => {
      stopTicking();
      return this.current;
    });
  }

  /** Resolves after a pass that began after this call. */
  run(): Promise<void> {
    if (this.queued) return this.queued;
    const pass = this.current.then(() => this.pass());
    const { restMs } = this.options;
    const { signal } = this.platform.lifetime;
    const rest = () => {
      const milliseconds = typeof restMs === 'function' ? restMs(this.tookMs) : restMs;
      return delay(milliseconds, undefined, { signal }).catch(() => undefined);
    };
    this.current = restMs ? pass.then(rest) : pass;
    return (this.queued = pass);
  }

  /** Ends a sleep, so that the next pass comes at its usual time. */
  wake(): void {
    this.sleep.until = 0;
  }

  /** A clock that is set back ends a sleep too. */
  private get isAsleep(): boolean {
    const now = this.platform.clock.now();
    return this.sleep.from <= now && now < this.sleep.until;
  }

  /** The sleep is planned before the work, so that a write during the pass still ends it. */
  private planSleep(): Alarm {
    const from = this.platform.clock.now();
    const sleep = (this.sleep = { from, until: this.options.sleeps ? from + CATCH_UP_MS : 0 });
    return {
      at: (...instants) => {
        sleep.until = Math.min(sleep.until, ...instants.filter((instant) => instant > from));
      },
      stayAwake: () => this.wake(),
    };
  }

  private async pass(): Promise<void> {
    this.queued = undefined;
    const { lifetime, log, activity } = this.platform;
    if (lifetime.signal.aborted) return;
    const loop = this.options.name;
    const began = performance.now();
    try {
      await this.work(this.planSleep());
      if (this.failing) log.info({ loop }, `The ${loop} loop works again.`);
      this.failing = false;
    } catch (error) {
      const quiet = this.failing || lifetime.signal.aborted;
      if (!quiet) log.error({ error, loop }, `The ${loop} loop failed, and will retry.`);
      this.failing = true;
      this.wake();
    }
    this.tookMs = performance.now() - began;
    activity.note('loop', loop, this.failing ? 'failed' : 'ok', began);
  }
}
