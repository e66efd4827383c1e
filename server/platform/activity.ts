import { setTimeout as delay } from 'node:timers/promises';

export type ActivityKind = 'http' | 'socket' | 'loop';

/** Names and outcomes become metric labels, so they never hold what a visitor sent. */
type Observer = (kind: ActivityKind, name: string, outcome: string, seconds: number) => void;

/** What this process is doing: a shutdown waits for open requests, and the metrics count it all. */
export class Activity {
  openRequests = 0;
  observer: Observer | undefined;

  /** Returns what `end` needs as `began`. */
  begin(): number {
    this.openRequests++;
    return performance.now();
  }

  end(kind: ActivityKind, name: string, outcome: string, began: number): void {
    this.openRequests--;
    this.note(kind, name, outcome, began);
  }

  /** For work that a shutdown need not wait for. */
  note(kind: ActivityKind, name: string, outcome: string, began: number): void {
    this.observer?.(kind, name, outcome, (performance.now() - began) / 1000);
  }

  async drained(withinMs: number): Promise<void> {
    const deadline = performance.now() + withinMs;
    while (this.openRequests > 0 && performance.now() < deadline) await delay(20);
  }
}
