import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { asRefusal } from '../platform/refusals.ts';

const MAX_WAITING = 50_000;
/** A batch has a fixed cost, so under load one starts at most this often. */
const GATHER_MS = 15;
/**
 * A crowd's batches gather for longer, which nobody notices beside a phone's own round trip. It
 * takes 200 items a second to stay above `GATHER_MS`.
 */
const CROWDED = { msPerItem: 5, longestMs: 100 };
/** Keys that are busy together share that rate, until each waits this long. */
const LONGEST_GATHER_MS = 1500;
/** Answers between turns of the event loop, so that the next batch runs while these go out. */
const ANSWERS_PER_TURN = 100;

interface Waiting<Item, Result> {
  item: Item;
  resolve: (result: Result) => void;
  reject: (refusal: Refusal) => void;
}

/** One for each item, in order. */
type Outcomes<Result> = (Result | Refusal)[];

/** Work may end by giving its last step, which then runs beside the next batch. */
type Work<Item, Result> = (
  items: Item[],
  key: string,
) => Promise<Outcomes<Result> | (() => Promise<Outcomes<Result>>)>;

/** One batch per key is in flight. What arrives meanwhile shares the next. */
export class Batcher<Item, Result> {
  private readonly queues = new Map<string, Waiting<Item, Result>[]>();
  private unanswered = 0;

  constructor(
    private readonly log: Logger,
    private readonly maxBatch: number,
    private readonly work: Work<Item, Result>,
  ) {}

  add(item: Item, key = ''): Promise<Result> {
    return new Promise((resolve, reject) => {
      if (this.unanswered >= MAX_WAITING) {
        throw new Refusal('unavailable', 'Too many votes are waiting. Try again.', 2 * SECOND);
      }
      this.unanswered++;
      const queue = this.queues.get(key);
      if (queue) queue.push({ item, resolve, reject });
      else void this.drain(key, [{ item, resolve, reject }]);
    });
  }

  private async drain(key: string, queue: Waiting<Item, Result>[]): Promise<void> {
    this.queues.set(key, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0, this.maxBatch);
      const gathered = delay(this.gatherMsAfter(batch.length));
      const items = batch.map(({ item }) => item);
      const refuse = (error: unknown) =>
        Array<Refusal>(batch.length).fill(asRefusal(error, this.log));
      const done = await this.work(items, key).catch(refuse);
      if (Array.isArray(done)) void this.answer(batch, done);
      else
        void done()
          .catch(refuse)
          .then((outcomes) => this.answer(batch, outcomes));
      await gathered;
    }
    this.queues.delete(key);
  }

  /** Batches that are nearly full gain nothing by waiting, and a backlog would grow. */
  private gatherMsAfter(size: number): number {
    const shared = Math.min(GATHER_MS * this.queues.size, LONGEST_GATHER_MS);
    if (size > this.maxBatch / 2) return shared;
    return Math.max(shared, Math.min(CROWDED.msPerItem * size, CROWDED.longestMs));
  }

  private async answer(batch: Waiting<Item, Result>[], outcomes: Outcomes<Result>) {
    for (const [index, outcome] of outcomes.entries()) {
      if (outcome instanceof Refusal) batch[index]?.reject(outcome);
      else batch[index]?.resolve(outcome);
      this.unanswered--;
      if ((index + 1) % ANSWERS_PER_TURN === 0) await nextTurn();
    }
  }
}
