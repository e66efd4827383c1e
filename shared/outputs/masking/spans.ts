// Stretches of a text: how they are found behind odd letters, joined and replaced.

export const MASK = '•••';

export interface Span {
  start: number;
  end: number;
}

/** Models write names with spaces and hyphens that do not break. */
export const LINK = String.raw`[ \u00a0\u202f_\u2010\u2011\u2013-]`;
const JOINS_NAMES = new RegExp(String.raw`^(?:${LINK}|[:/]|\.(?!\s)){0,3}$`);

/** It takes no room, and names are read straight through it. */
export const UNSEEN = '\u2060';
const ALL_UNSEEN = /[\u00ad\u200b-\u200f\u2060-\u2064\ufeff]/g;
const CHARACTER = /[^][\p{M}\u00ad\u200b-\u200f\u2060-\u2064\ufeff]{0,64}/gu;

export const plainLetters = (text: string) => text.replace(ALL_UNSEEN, '').normalize('NFKC');

/** Only a name's letters and digits, in small letters. */
export const squashed = (name: string) =>
  plainLetters(name)
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, '');

/** Searches the text in plain letters, and gives places in the text as written, so ² stays ². */
export function findInPlainLetters(text: string, find: (plain: string) => Span[]): Span[] {
  if (plainLetters(text) === text) return find(text);
  const origins: Span[] = [];
  const plain = text.replace(CHARACTER, (written, start: number) => {
    const letters = written.length === 1 && written < '\x80' ? written : plainLetters(written);
    // One sign can unfold into a whole phrase, which is no name and would multiply the work.
    const kept = letters.length > written.length + 2 ? written : letters;
    const origin = { start, end: start + written.length };
    for (let left = kept.length; left > 0; left--) origins.push(origin);
    return kept;
  });
  return find(plain).map(({ start, end }) => ({
    start: origins[start]?.start ?? 0,
    end: origins[end - 1]?.end ?? 0,
  }));
}

/** In order, with names that touch made one, so that the number of masks tells nothing. */
export function joined(text: string, spans: Span[]): Span[] {
  const runs: Span[] = [];
  for (const { start, end } of spans.toSorted((one, other) => one.start - other.start)) {
    const last = runs.at(-1);
    if (last && JOINS_NAMES.test(text.slice(last.end, start))) last.end = Math.max(last.end, end);
    else runs.push({ start, end });
  }
  return runs;
}

/** The spans are in order, and apart. */
export function replaced<Each extends Span>(
  text: string,
  spans: Each[],
  replacement: (written: string, span: Each) => string,
): string {
  const parts = spans.map(
    (span, at) =>
      text.slice(spans[at - 1]?.end ?? 0, span.start) +
      replacement(text.slice(span.start, span.end), span),
  );
  return parts.join('') + text.slice(spans.at(-1)?.end ?? 0);
}

export const spansOf = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: { length } }) => ({
    start: index,
    end: index + length,
  }));

/** What a sticky pattern matches at this place. */
export function matchAt(pattern: RegExp, text: string, place: number): string | undefined {
  pattern.lastIndex = place;
  return pattern.exec(text)?.[0];
}

/** Says at once whether a place is in any of the spans. */
export function coverage(spans: Span[]): (place: number) => boolean {
  const covered = new Uint8Array(spans.reduce((most, { end }) => Math.max(most, end), 0));
  for (const { start, end } of spans) covered.fill(1, start, end);
  return (place) => covered[place] === 1;
}

/** What stands beside a place. Patterns see only so much, which keeps a search linear. */
export const before = (text: string, place: number, length = 60) =>
  text.slice(Math.max(0, place - length), place);
export const after = (text: string, place: number, length = 60) =>
  text.slice(place, place + length);
