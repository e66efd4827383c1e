import { nextShownFrame } from '../outputs/shown.ts';
import { arena } from '../platform/arena.ts';
import type { FightPair } from './fight-pair.ts';
import { readingAt, type ReadingTurn } from './reading.ts';

/**
 * Takes the pair and the prompt on an unattended screen through to their ends, by the hub's clock.
 * Returns the function that stops.
 */
export function readThrough(screen: Element, currentTurn: () => ReadingTurn | undefined) {
  let cancel = nextShownFrame(read);
  function read(): void {
    cancel = nextShownFrame(read);
    const [turn, pair] = [currentTurn(), screen.querySelector<FightPair>('fight-pair')];
    if (!turn || !pair) return;
    const position = readingAt(turn, arena.now());
    const prompt = screen.querySelector('[data-prompt].long');
    if (prompt) prompt.scrollTop = position * (prompt.scrollHeight - prompt.clientHeight);
    pair.viewing.reading.value = position;
  }
  return () => cancel();
}
