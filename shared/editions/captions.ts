import { plainLine, shortened } from '../text.ts';

export const MAX_CAPTION_LENGTH = 120;
export const MASK = '•••';

/** Masked whether or not they are on the roster: a model may name its maker or its family. */
const VENDORS = `openai chatgpt gpt anthropic claude google deepmind gemini gemma meta llama mistral
  mixtral codestral xai grok deepseek alibaba qwen moonshot kimi zhipu glm minimax cohere nvidia
  nemotron microsoft amazon baidu tencent bytedance perplexity openrouter`.split(/\s+/);

/** Words in model names that say nothing by themselves, and that honest captions need. */
const COMMON_WORDS = new Set(
  `the and air max pro mini nano lite light plus fast flash free small medium large tiny ultra turbo
  chat code model preview latest instruct thinking vision base one two`.split(/\s+/),
);

const SEPARATOR = String.raw`[^\p{L}\p{N}]{0,3}`;
const VERSION = String.raw`(?:[ ._:/-]?v?\d[\p{L}\p{N}]*)*`;

/** Letters and digits only, so no part needs escaping in a pattern. */
const partsOf = (name: string) => name.normalize('NFKC').match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];

function patternsFor(name: string): string[] {
  const parts = partsOf(name);
  const whole = parts.join(SEPARATOR);
  const alone = (pattern: string) => String.raw`(?<![a-z])${pattern}(?![a-z])`;
  const telling = parts.filter(
    (part) => /^\D{3}/.test(part) && !COMMON_WORDS.has(part.toLowerCase()),
  );
  // A long name is unmistakable even inside a word; a short one would hit "metal" for "meta".
  const distinctive = parts.join('').length >= 8;
  return whole === '' ? [] : [distinctive ? whole : alone(whole), ...telling.map(alone)];
}

export function nameMasker(modelNames: readonly string[]): (text: string) => string {
  const lastSegments = modelNames.map((name) => name.split('/').at(-1) ?? name);
  const patterns = [...new Set([...modelNames, ...lastSegments, ...VENDORS].flatMap(patternsFor))];
  const anyName = patterns.sort((first, second) => second.length - first.length).join('|');
  const names = new RegExp(`(?:${anyName})${VERSION}`, 'giu');
  const runs = new RegExp(`${MASK}(?:[ .:/_-]*${MASK})+`, 'g');
  return (text) => plainLine(text.normalize('NFKC')).replace(names, MASK).replace(runs, MASK);
}

/** Both sides are masked with the same names, so a mask does not tell whose caption it is in. */
export function captionMasker(modelNames: readonly string[]): (caption: string) => string {
  const mask = nameMasker(modelNames);
  return (caption) => shortened(mask(caption), MAX_CAPTION_LENGTH);
}
