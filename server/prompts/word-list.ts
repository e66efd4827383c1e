import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';
import type { MarkedText } from '../../shared/protocol/prompts.ts';

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

export const WORD_LIST_REASON = 'It matches the word list.';

/** The list also flags innocent words such as "cockpit", so a hit means review, never refusal. */
export function hitsWordList(text: string): boolean {
  return matcher.hasMatch(text);
}

export function markWordList(text: string): MarkedText {
  const pieces: MarkedText = [];
  let position = 0;
  for (const { startIndex, endIndex } of matcher.getAllMatches(text, true)) {
    // Matches can overlap.
    const [start, end] = [Math.max(startIndex, position), Math.max(endIndex + 1, position)];
    pieces.push({ text: text.slice(position, start), hit: false });
    pieces.push({ text: text.slice(start, end), hit: true });
    position = end;
  }
  pieces.push({ text: text.slice(position), hit: false });
  return pieces.filter((piece) => piece.text !== '');
}
