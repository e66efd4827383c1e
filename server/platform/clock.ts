import { setTimeout as delay } from 'node:timers/promises';
import { SECOND } from '../../shared/time.ts';

export interface Clock {
  now(): number;
  /** Resolves once `now()` reaches the instant. Rejects if the signal aborts first. */
  until(instant: number, signal: AbortSignal): Promise<void>;
}

export const systemClock: Clock = {
  now: () => Date.now(),
  async until(instant, signal) {
    signal.throwIfAborted();
    // Short steps, since timers do not follow the wall clock through a suspend or a correction.
    while (Date.now() < instant) {
      await delay(Math.min(instant - Date.now(), 10 * SECOND), undefined, { signal });
    }
  },
};
