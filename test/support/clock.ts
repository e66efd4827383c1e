import { setTimeout as delay } from 'node:timers/promises';

/** Runs at the real pace from whatever moment a test sets. */
export class TestClock {
  offset = 0;

  constructor(start = '2031-03-03T09:00:00Z') {
    this.set(start);
  }

  now() {
    return Date.now() + this.offset;
  }

  set(instant) {
    this.offset = new Date(instant).getTime() - Date.now();
  }

  advance(milliseconds) {
    this.offset += milliseconds;
  }

  async until(instant, signal) {
    signal.throwIfAborted();
    while (this.now() < instant) await delay(20, undefined, { signal });
  }
}
