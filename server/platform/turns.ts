import { setTimeout as delay, setImmediate as afterInput } from 'node:timers/promises';
import { SECOND } from '../../shared/platform/time.ts';
import { Stopwatch } from './stopwatch.ts';

/** The share of time that turns get while they hold picks up. Under a half, most picks meet none. */
const SHARE = 1 / 4;
/** Picks that never let up leave turns a share that they may save for this long. */
const CREDIT_MS = 100;
const LONGEST_REST_MS = 2 * SECOND;
/** A rest is called off once no pick has waited for this long. */
const LULL_MS = 100;
/** A pick takes several queries. For this long, no turn's query comes between them. */
const HEAD_START_MS = 25;
/** Turns run back to back for as long as the rest of the event loop took, within these bounds. */
const SLICE_MS = { least: 1, most: 25 };
/** Past this a turn is waiting and not working, so another address's may begin beside it. */
const OVERDUE_MS = SECOND;
/** Well under the database's connections, so that picks always find one. */
const MOST_AT_ONCE = 3;

export interface Turn {
  /** The turn is charged for this work's own code, and for its queries on the embedded database. */
  run<Result>(work: () => Result): Result;
  /** `extraMs` is work that the turn leaves to be done elsewhere. Only the first call counts. */
  end(extraMs?: number): void;
}

/**
 * Work that can wait runs one piece at a time, by address in rotation. It has all the time until it
 * holds up a pick on this hub, and then rests in proportion to what it used.
 */
export class Turns {
  /** In the order in which they will be served. */
  private readonly lines = new Map<string, ((turn: Turn) => void)[]>();
  private readonly working = new Set<string>();
  private current: string | undefined;
  private paused = false;
  private sliceMs = SLICE_MS.least;
  /** What all turns have used since the last pause, with whatever they left running. */
  private readonly used = new Stopwatch(() => this.letPicksPass());
  private restedAt = -Infinity;
  private picksWaiting = 0;
  private picksBeganAt = -Infinity;
  private lastPickAt = -Infinity;
  private readonly keptBack = new Set<() => void>();

  /** Has turns give way until this pick is answered. */
  giveWayTo<Answer>(pick: Promise<Answer>): Promise<Answer> {
    if (this.picksWaiting++ === 0) {
      this.picksBeganAt = performance.now();
      this.restedAt = Math.max(this.restedAt, this.picksBeganAt);
    }
    pick.then(this.noteAnswered, this.noteAnswered);
    return pick;
  }

  take(address: string): Promise<Turn> {
    return new Promise((begin) => {
      const line = this.lines.get(address) ?? [];
      this.lines.set(address, line);
      line.push(begin);
      this.next();
    });
  }

  private readonly noteAnswered = () => {
    if (--this.picksWaiting > 0) return;
    this.lastPickAt = performance.now();
    for (const letGo of this.keptBack) letGo();
    this.keptBack.clear();
  };

  private letPicksPass(): Promise<unknown> | undefined {
    const leftMs = this.picksBeganAt + HEAD_START_MS - performance.now();
    if (this.picksWaiting === 0 || leftMs <= 0) return undefined;
    return Promise.race([new Promise<void>((letGo) => this.keptBack.add(letGo)), delay(leftMs)]);
  }

  private pickWaitedSince(time: number): boolean {
    return this.picksWaiting > 0 || this.lastPickAt > time;
  }

  private next(): void {
    if (this.current !== undefined || this.paused || this.working.size >= MOST_AT_ONCE) return;
    for (const [address, line] of this.lines) {
      if (this.working.has(address)) continue;
      const begin = line.shift();
      if (line.length === 0) this.lines.delete(address);
      return begin?.(this.begin(address));
    }
    if (this.working.size === 0) this.used.stop();
  }

  private begin(address: string): Turn {
    const began = performance.now();
    this.used.start();
    this.working.add((this.current = address));
    const moveOn = () => {
      if (this.current === address) this.current = undefined;
      this.next();
    };
    const overdue = setTimeout(moveOn, OVERDUE_MS).unref();
    let ended = false;
    return {
      run: (work) => this.used.run(work),
      end: (extraMs = 0) => {
        if (ended) return;
        ended = true;
        clearTimeout(overdue);
        this.working.delete(address);
        const line = this.lines.get(address);
        if (line && this.lines.delete(address)) this.lines.set(address, line);
        this.used.ms += extraMs;
        if (this.used.read() >= this.sliceMs && !this.paused) void this.pause(began, extraMs);
        moveOn();
      },
    };
  }

  private async pause(turnBegan: number, extraMs: number): Promise<void> {
    this.paused = true;
    // Or turns could pile up work for every core, which the next pick would meet.
    if (extraMs >= SLICE_MS.least) await delay(extraMs);
    const ended = performance.now();
    // A pick that came while the turn had the event loop has not been read yet.
    await afterInput();
    const now = performance.now();
    this.sliceMs = Math.min(Math.max(now - ended, SLICE_MS.least), SLICE_MS.most);
    if (this.pickWaitedSince(turnBegan)) {
      const due = Math.max(this.restedAt, turnBegan - CREDIT_MS) + this.used.ms / SHARE;
      this.restedAt = Math.min(due, now + LONGEST_REST_MS);
    }
    this.used.ms = 0;
    for (let at = now; at < this.restedAt; at = performance.now()) {
      if (!this.pickWaitedSince(at - LULL_MS)) this.restedAt = at;
      else await delay(Math.min(this.restedAt - at, LULL_MS));
    }
    this.paused = false;
    this.next();
  }
}
