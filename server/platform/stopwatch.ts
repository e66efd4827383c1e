import { promiseHooks } from 'node:v8';

const OWNER = Symbol('stopwatch');
type Owned = Promise<unknown> & { [OWNER]?: Stopwatch | undefined };

/** The one whose code is running at this instant, and since when. */
let running: Stopwatch | undefined;
let since = 0;

function switchTo(next: Stopwatch | undefined): void {
  if (next === running) return;
  const now = performance.now();
  if (running) running.ms += now - since;
  [running, since] = [next, now];
}

/** The hooks cost every promise a little, so they are on only while a stopwatch is. */
let unstopped = 0;
let removeHooks: (() => void) | undefined;

/**
 * Times one task's own code, across its `await`s. Whatever else the process does meanwhile, and
 * whatever the task only waits for, is left out.
 */
export class Stopwatch {
  ms = 0;

  constructor() {
    if (unstopped++ > 0) return;
    removeHooks = promiseHooks.createHook({
      init: (promise: Owned) => void (running && (promise[OWNER] = running)),
      before: (promise: Owned) => switchTo(promise[OWNER]),
      after: () => switchTo(undefined),
    }) as () => void;
  }

  run<Result>(task: () => Result): Result {
    const outer = running;
    switchTo(this);
    try {
      return task();
    } finally {
      switchTo(outer);
    }
  }

  /** Call it once. */
  stop(): number {
    const isLast = --unstopped === 0;
    if (isLast || running === this) switchTo(undefined);
    if (isLast) removeHooks?.();
    return this.ms;
  }
}

/** For work that another thread did for the running task, and that picks cannot go round. */
export function addToStopwatch(ms: number): void {
  if (running) running.ms += ms;
}
