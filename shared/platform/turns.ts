import { Semaphore } from 'async-mutex';

/** As `Promise.all` over `map`, with so many under way at once. None begins after a failure. */
export function mapInTurns<Item, Result>(
  items: Item[],
  atOnce: number,
  work: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const turns = new Semaphore(atOnce);
  const results = items.map((item, index) => turns.runExclusive(() => work(item, index)));
  return Promise.all(results).finally(() => turns.cancel());
}
