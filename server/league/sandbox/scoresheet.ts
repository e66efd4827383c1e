import type { BySeat, Seat } from '../../../shared/league/seats.ts';
import type { Limits } from '../../../shared/league/limits.ts';
import type { Result } from '../../../shared/league/referee.ts';

/** All that decides a match. */
export interface MatchOrder {
  game: string;
  sources: BySeat<string>;
  opening: string[];
  seed: number;
  limits: Limits;
}

export interface PlayedMatch extends Result {
  /** The most steps that each seat used on one move. */
  peakFuel: BySeat<number>;
  /** Time inside the players' own code. */
  thinkingMs: number;
}

const [LENGTH, THINKING, THREAD] = [0, 1, 2];
const HEADER_BYTES = 12;
const MOVE_BYTES = 64 * 1024;

/**
 * A match's progress, in memory that its thread shares with the watchdog. The moves outlive a
 * thread that has to be killed, and the event loop is spared a message for each.
 */
export class Scoresheet {
  private readonly header: Int32Array;
  private readonly text: Buffer;

  constructor(readonly memory = new SharedArrayBuffer(HEADER_BYTES + MOVE_BYTES)) {
    this.header = new Int32Array(memory, 0, 3);
    this.text = Buffer.from(memory, HEADER_BYTES);
  }

  beginTurn(seat: Seat, history: string[]): void {
    Atomics.store(this.header, LENGTH, this.text.write(history.join(' ')));
    Atomics.store(this.header, THINKING, seat + 1);
  }

  endTurn(): void {
    Atomics.store(this.header, THINKING, 0);
  }

  clear(): void {
    this.header.fill(0, 0, THREAD);
  }

  /** The system's id for the thread that plays, or 0 if it is not known. */
  get threadId(): number {
    return Atomics.load(this.header, THREAD);
  }

  set threadId(id: number) {
    Atomics.store(this.header, THREAD, id);
  }

  /** Whose code is running, if anyone's. */
  get thinking(): Seat | undefined {
    return ([undefined, 0, 1] as const)[Atomics.load(this.header, THINKING)];
  }

  get moves(): string[] {
    return this.text.toString('utf8', 0, Atomics.load(this.header, LENGTH)).match(/\S+/g) ?? [];
  }
}
