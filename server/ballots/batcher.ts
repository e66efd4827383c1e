import { setTimeout as delay, setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { asRefusal } from '../platform/refusals.ts';

const MAX_WAITING = 50_000;
/**
 * A batch has a fixed cost, so the next gathers for longer the more items the last had. From 250
 * items a second that is the longest, which is little beside a phone's own round trip.
 */
const GATHER_MS = { base: 2, perItem: 5, longest: 100 };
/** Keys that are busy together share one rate of batches. */
const SHARING_MS = { perKey: 15, longest: 1500 };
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
    const { base, perItem, longest } = GATHER_MS;
    const own = size > this.maxBatch / 2 ? 0 : Math.min(base + perItem * (size - 1), longest);
    return Math.max(own, Math.min(SHARING_MS.perKey * (this.queues.size - 1), SHARING_MS.longest));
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
