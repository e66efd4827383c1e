import { promiseHooks } from 'node:v8';

const OWNER = Symbol('stopwatch');
type Owned = Promise<unknown> & { [OWNER]?: Stopwatch | undefined };

/** The one whose code is running at this instant, and since when. */
let running: Stopwatch | undefined;
let since = 0;

function switchTo(next: Stopwatch | undefined): void {
  if (!next && !running) return;
  const now = performance.now();
  if (running) running.ms += now - since;
  [running, since] = [next, now];
}

/** The hooks cost every promise a little, so they are on only while a stopwatch is. */
const started = new Set<Stopwatch>();
let removeHooks: (() => void) | undefined;

/**
 * Times the code of the tasks that it runs, across their `await`s. Whatever else the process does
 * meanwhile, and whatever the tasks only wait for, is left out.
 */
export class Stopwatch {
  ms = 0;

  /** `beforeQuery` may keep a task's query back from the embedded database's one connection. */
  constructor(readonly beforeQuery: () => Promise<unknown> | undefined) {}

  start(): void {
    started.add(this);
    removeHooks ??= promiseHooks.createHook({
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
      // With the hooks gone, nothing would ever switch away from it.
      switchTo(removeHooks && outer);
    }
  }

  /** Includes the code that is running, as far as it has come. */
  read(): number {
    switchTo(running);
    return this.ms;
  }

  stop(): void {
    if (!started.delete(this) || started.size > 0) return;
    switchTo(undefined);
    removeHooks?.();
    removeHooks = undefined;
  }
}

export const runningStopwatch = () => running;
