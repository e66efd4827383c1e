import { formatCount } from './format.ts';

// Joiners (U+200C, U+200D) stay: Persian, Indic scripts and emoji need them.
const INVISIBLE = /[\p{Cc}\p{Cs}\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]/gu;

/** One line of plain text, without what could break a database, a terminal or a page's layout. */
export function plainLine(text: string): string {
  return text
    .normalize('NFC')
    .replace(/\s/gu, ' ')
    .replace(INVISIBLE, '')
    .replace(/ +/g, ' ')
    .trim();
}

/** Cuts between code points, so that no half of an emoji is left. */
export function shortened(text: string, limit: number): string {
  const characters = [...text];
  return characters.length <= limit ? text : `${characters.slice(0, limit - 1).join('')}…`;
}

export function compareCodeUnits(first: string, second: string): number {
  return first < second ? -1 : first > second ? 1 : 0;
}

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** A copy to store. V8 keeps all of a long text in memory for as long as any slice of it. */
export const detached = (text: string) => ` ${text}`.slice(1);
