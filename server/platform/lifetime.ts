import { setMaxListeners } from 'node:events';
import type { Logger } from 'pino';

/** Stops what was started, last first, so that nothing outlives what it depends on. */
export class Lifetime {
  private readonly controller = new AbortController();
  private readonly steps: (() => unknown)[] = [];
  private ended: Promise<void> | undefined;

  /** Aborts as the end begins. */
  readonly signal = this.controller.signal;

  constructor(private readonly log: Logger) {
    setMaxListeners(0, this.signal);
  }

  onEnd(step: () => unknown): void {
    this.steps.unshift(step);
  }

  end(): Promise<void> {
    return (this.ended ??= this.runSteps());
  }

  private async runSteps(): Promise<void> {
    this.controller.abort();
    for (const step of this.steps) {
      try {
        await step();
      } catch (error) {
        this.log.error({ error }, 'A step of the shutdown failed.');
      }
    }
  }
}
