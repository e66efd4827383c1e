import { englishDataset, englishRecommendedTransformers, RegExpMatcher } from 'obscenity';

const matcher = new RegExpMatcher({ ...englishDataset.build(), ...englishRecommendedTransformers });

export const WORD_LIST_REASON = 'It matches the word list.';

/** The list also flags innocent words such as "cockpit", so a hit means review, never refusal. */
export function hitsWordList(text: string): boolean {
  return matcher.hasMatch(text);
}
