export const MIN_PROMPT_LENGTH = 3;
export const MAX_PROMPT_LENGTH = 140;

const WEB_ENDINGS = `com net org info biz io ai app dev gg tv ly xyz site online shop link click top
  club live ru cn de uk fr jp br nl eu co me be`.split(/\s+/);
const LINK = new RegExp(
  [
    String.raw`[a-z]://`,
    String.raw`\bwww\.`,
    String.raw`[\p{L}\p{N}]\.(?:${WEB_ENDINGS.join('|')})(?![\p{L}\p{N}])`,
    String.raw`[\p{L}\p{N}]\.[a-z]{2,}/`,
    String.raw`\b\d{1,3}(?:\.\d{1,3}){3}\b`,
  ].join('|'),
  'iu',
);

/** Why a tidied prompt cannot be taken, in words for the person who wrote it. */
export function promptProblem(text: string): string | undefined {
  const length = [...text].length;
  if (length < MIN_PROMPT_LENGTH || length > MAX_PROMPT_LENGTH) {
    return `A prompt has ${MIN_PROMPT_LENGTH} to ${MAX_PROMPT_LENGTH} characters; this one has ${length}.`;
  }
  if (LINK.test(text.normalize('NFKC'))) return 'A prompt cannot contain a link.';
  if (mergeKey(text) === '') return 'A prompt needs a word or two.';
  return undefined;
}

/**
 * Prompts with one key are one prompt. It ignores case, Latin accents, punctuation, spacing,
 * English articles and plurals, but no other letter: "cattle" is not a typo for "castle".
 */
export function mergeKey(text: string): string {
  const folded = text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/(?<=\p{Script=Latin})\p{M}+|['’]|\p{Variation_Selector}/gu, '');
  const words = folded.match(/[\p{L}\p{M}\p{N}]+/gu) ?? folded.match(/\p{So}/gu) ?? [];
  return words
    .filter((word) => !['a', 'an', 'the'].includes(word))
    .map((word) => word.replace(/(?<=[a-z]{2}[a-rt-z])s$/, ''))
    .join('');
}
