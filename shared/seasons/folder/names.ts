import { sha256Hex } from '../../platform/digest.ts';
import { nameKey } from '../../platform/names.ts';
import { plainLine } from '../../platform/text.ts';

const wordsOf = (text: string) => ` ${nameKey(text).replace(/[^\p{L}\p{N}]+/gu, ' ')} `;

/** Whether a text holds a model's name, less any vendor's before it. A single letter is no name. */
export function mentions(text: string, model: string): boolean {
  const name = model.split('/').at(-1) ?? '';
  return name.length > 1 && wordsOf(text).includes(wordsOf(name));
}

export const shortHash = (text: string) => sha256Hex(text).slice(0, 6);

export const asciiSlug = (name: string) =>
  name
    .normalize('NFKD')
    .toLowerCase()
    .replace(/\p{M}/gu, '')
    .replace(/[^a-z\d.]+/g, '-')
    .slice(0, 48)
    .replace(/^[.-]+|[.-]+$/g, '');

/** An id for addresses and files. A name that it cannot spell in full is told apart by a hash. */
export function idOf(name: string): string {
  const [key, slug] = [nameKey(name), asciiSlug(nameKey(name))];
  return slug === key ? slug : [slug, shortHash(key)].filter(Boolean).join('-');
}

/** A file's name as a prompt: "a_red-fox" stands for "a red fox", but "A well-fed fox" for itself. */
export const wordingOf = (name: string) =>
  plainLine(name.includes(' ') ? name : name.replace(/[_-]+/g, ' ')) || name;
