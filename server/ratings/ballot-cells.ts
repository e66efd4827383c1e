// What one cell of a file of votes means, however it was spelled.
import { Numbering } from '../../shared/platform/numbering.ts';
import { keyword, unescapeCell } from '../../shared/ratings/cells.ts';
import { quoted, refuse } from './ballot-header.ts';

// A spreadsheet saves true and false in its own language.
const TRUE = 'true t yes y 1 wahr vrai verdadero verdadeiro vero waar'.split(' ');
const FALSE = 'false f no n 0 falsch faux falso onwaar'.split(' ');

/** More than any file has competitors, and few enough that a column of unique cells costs little. */
const SPELLINGS_KEPT = 50_000;

/**
 * The one copy of a text that V8 keeps for a property's name. It holds on to no piece of the file,
 * and maps tell two such texts apart without reading them.
 */
const interned = (text: string) => Object.keys({ __proto__: null, [text]: 0 })[0] ?? text;

/** Cells repeat, so each spelling is worked out once. */
export function remembered<Value>(read: (cell: string) => Value): (cell?: string) => Value {
  let spellings = new Numbering();
  let known: Value[] = [];
  return (cell = '') => {
    const spelling = spellings.numberOf(cell);
    let value = known[spelling];
    if (value !== undefined) return value;
    known[spelling] = value = read(interned(cell));
    if (spelling >= SPELLINGS_KEPT) [spellings, known] = [new Numbering(), []];
    return value;
  };
}

/** The reader leaves the quotes on an empty cell that has spaces before them, as in `a, ""`. */
export function bare(cell = ''): string {
  const text = cell.trim();
  return text === '""' ? '' : text;
}

export function textOf(cell = ''): string {
  // If damaged letters were let through, two names that differ only in an accent would become one.
  if (cell.includes('\ufffd')) refuse(`${quoted(cell)} is not UTF-8. Save the file as "CSV UTF-8"`);
  // A name copied from a web page may have no-break spaces, and is still the same name.
  return unescapeCell(bare(cell)).normalize('NFC').replaceAll('\u00a0', ' ');
}

/** With a decimal point or a decimal comma. NaN for anything else. */
export function numberOf(cell: string): number {
  const text = bare(cell).replace(',', '.');
  return /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : NaN;
}

/** Ignores spelling as `keyword` does, but keeps -1 apart from 1, and takes 1.0 as 1. */
export function labelOf(cell: string): string {
  const number = numberOf(cell);
  return Number.isNaN(number) ? keyword(cell) : String(number);
}

export function flagOf(name: string, cell: string, ifEmpty: boolean): boolean {
  const word = labelOf(cell);
  if (word === '') return ifEmpty;
  if (FALSE.includes(word)) return false;
  return TRUE.includes(word) || refuse(`${name} is ${quoted(cell)}, but must be true or false`);
}

/** Undefined if it was not measured. A file with semicolons may group thousands with a point. */
export function measureOf(name: string, cell: string, separator: string): number | undefined {
  if (/^(|na|n\/a|nan|null)$/i.test(bare(cell))) return undefined;
  const mark = /^[1-9]\d{0,2}([.,])\d{3}$/.exec(bare(cell))?.[1];
  if (mark === ',' || (mark && separator === ';')) {
    const advice = 'Save it without grouping, or with another number of decimals';
    refuse(`${name} is ${quoted(cell)}, which may be thousands or a fraction. ${advice}`);
  }
  const value = numberOf(cell);
  if (value >= 0 && value < Infinity) return value;
  return refuse(`${name} is ${quoted(cell)}, but must be a plain number, 0 or more`);
}
