// Finds the contest's names and well-known vendors', however they are spelt.
import { groupBy } from '../../platform/grouping.ts';
import { after, before, LINK, matchAt, plainLetters, squashed, type Span } from './spans.ts';
import { FIRMS, GIVEN_NAMES, KIN, listed, rarityOf, SIZES, VENDORS } from './vocabulary.ts';

/** What it takes for a word to be a model's name, from the least to the most. */
const NEEDS = [
  /** "Qwen" and "GPT-4o" can be nothing else. */
  'nothing',
  /** A model called just "birch", but not "a birch". */
  'no article',
  /** "Red Team" and "red-team", but not "the red team". */
  'title',
  /** "Falcon" and "Yi", but not "falcon" or "Millennium Falcon". */
  'capital',
  /** A vendor from outside the contest, which an answer may well be about. */
  'mention as maker',
  /** "Command" and "Google" are names only where an output claims them. */
  'claim',
] as const;
type Need = (typeof NEEDS)[number];

export interface KnownName extends Span {
  need: Need;
  /** Without its version and its endings. */
  word: string;
  /** It is all of a model's name, and not a part. */
  isWhole: boolean;
}

/** Some names hold these words, but after a name they far more often just continue the sentence. */
const JOINING_WORDS = new Set(listed('the and a an i it in is of to on'));
const SERIES = /^(haiku|sonnet|opus)$/i;

const ANY_GAP = String.raw`[^\p{L}\p{N}\n]{0,3}`;
/** A name does not run on past the end of a clause, a line, a string or a tag. */
const GAP = String.raw`(?:(?![.,;]\s)[^\p{L}\p{N}!?。，、！？\n"\x60\\<>{}[\]=|*+]){0,3}`;
/** A number in a unit, as in "Qwen 50%", is no version. */
const VERSION = String.raw`(?:${LINK}|[.:/])?v?\d[a-z\p{N}]{0,20}(?![\d%])`;

/** Letters and digits only, so no part needs escaping in a pattern. */
const partsOf = (name: string): string[] => name.match(/[\p{L}\p{M}]+|\p{N}+/gu) ?? [];
const wordsOf = (name: string): string[] => name.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];
const isMixed = (word = '') => /\d/.test(word) && /[a-z]/i.test(word);

/** Only Latin letters mark a word's edge: other scripts put no spaces, or add endings to a name. */
function alone(pattern: string): string {
  const start = /^[\p{sc=Latin}\d]/u.test(pattern) ? String.raw`(?<![a-z\dà-ÿ])` : '';
  const end = /\d$/.test(pattern) ? String.raw`(?![a-z]{2}|\d)` : '(?![a-zà-ÿ])';
  return start + pattern + (/[\p{sc=Latin}\d]$/u.test(pattern) ? end : '');
}

/** A pattern for a name with any gaps between its parts, or none. */
export function spelling(name: string): string {
  // With any gap, "o1" would take "O(1)".
  const gap = /^\w\d$/.test(name) ? '' : /[.,;]\s|[!?+|*[=]/.test(name) ? ANY_GAP : GAP;
  return alone(partsOf(name).join(gap));
}

interface Entry {
  name: string;
  need: Need;
  pattern?: string;
}

function needOfPart(part: string, leads: boolean): Need | undefined {
  const rarity = rarityOf(part);
  if (rarity === 'common') return leads ? 'claim' : undefined;
  if (rarity === 'rare') return 'capital';
  if (VENDORS.includes(part.toLowerCase()) || /^(\D{4}|[^\p{sc=Latin}\d]{3})/u.test(part))
    return 'nothing';
  if (/^\p{sc=Han}{2}/u.test(part)) return 'nothing';
  return leads && /^\D{2}/.test(part) ? 'capital' : undefined;
}

function needOfWhole(name: string): Need {
  const parts = partsOf(name);
  if (parts.length > 1) {
    const isOrdinary = (part: string) => /^(.|\d+)$/.test(part) || rarityOf(part) !== 'unlisted';
    return parts.every(isOrdinary) && !wordsOf(name).some(isMixed) ? 'title' : 'nothing';
  }
  return rarityOf(name) === 'rare' ? 'no article' : (needOfPart(name, true) ?? 'claim');
}

function entriesOf(model: string): Entry[] {
  const [words, parts, letters] = [wordsOf(model), partsOf(model), squashed(model)];
  const entries: Entry[] = [{ name: model, need: needOfWhole(model) }];
  // A long name is unmistakable even inside a word; a short one would hit "metal" for "meta".
  if (letters.length >= 8 && entries[0]?.need === 'nothing')
    entries.push({ name: model, need: 'nothing', pattern: parts.join('') });
  for (const [at, part] of parts.entries()) {
    const need = needOfPart(part, at === 0);
    if (need && part.length > 1) entries.push({ name: part, need });
    // "Llama 3", "Opus 4" and "Command R" are names, though each of their words is ordinary.
    const next = parts[at + 1] ?? '';
    const isDistinct = need === 'capital' || need === 'nothing';
    if ((need ?? SERIES.test(part)) && part.length > 1 && /^(\d+|[a-z])$/i.test(next))
      entries.push({ name: `${part} ${next}`, need: isDistinct ? 'nothing' : 'title' });
    // "mistral large" is short for "mistral-large-2407", even in small letters.
    else if ((isDistinct || VENDORS.includes(part.toLowerCase())) && at === 0 && parts.length > 2)
      entries.push({ name: `${part} ${next}`, need: 'nothing' });
  }
  for (const [at, word] of words.entries()) {
    // A size such as "7B" or "32k" is anyone's.
    if (!isMixed(word) || /^v?\d+(x\d+)?[bkm]?$/i.test(word)) continue;
    if (at === 0) entries.push({ name: word, need: word.length > 2 ? 'nothing' : 'claim' });
    // "o3 mini" for "o3-mini-high", and "GPT-4o mini" for a folder called "gpt4omini".
    if (words[at + 1]) entries.push({ name: `${word} ${words[at + 1]}`, need: 'nothing' });
    const pattern = alone([...word].join(`(?:${LINK}|\\.)?`));
    if (word.length >= 6) entries.push({ name: word, need: 'nothing', pattern });
  }
  return entries;
}

/** What would still tell models apart after a mask: a version, or a word such as "mini" or "R1". */
function endingsOf(models: string[]): RegExp {
  const words = models.flatMap(wordsOf).filter((word) => !JOINING_WORDS.has(word.toLowerCase()));
  const word = `(?:${[...new Set([...words, ...SIZES, ...FIRMS])].join('|')})`;
  const endings = [
    String.raw`${LINK}?\(${word}\)`,
    VERSION,
    String.raw`(?<=\d)[a-z](?![a-z])`,
    String.raw`${LINK}${word}(?![a-z\d])`,
    ...(models.some((name) => name.includes('+')) ? [String.raw`\+`] : []),
  ];
  return new RegExp(`(?:${endings.join('|')}){0,12}`, 'iuy');
}

/**
 * The names that share a first letter, of which the first to match wins. The classes of letters in
 * a spelling take milliseconds to compile, so each waits until a text has a rough match for it.
 */
class Spellings {
  private readonly anyRough: RegExp;
  private readonly each: { rough: RegExp; source: string; exact?: RegExp }[];

  constructor(entries: Entry[]) {
    const roughOf = ({ name, pattern }: Entry) =>
      pattern ?? partsOf(name).slice(0, 3).join('[^]{0,3}');
    const roughs = new Map(
      entries.map((entry) => [entry.pattern ?? spelling(entry.name), roughOf(entry)]),
    );
    this.anyRough = new RegExp([...new Set(roughs.values())].join('|'), 'iuy');
    this.each = Array.from(roughs, ([source, rough]) => ({
      source,
      rough: new RegExp(rough, 'iuy'),
    }));
  }

  at(text: string, place: number): string | undefined {
    if (!matchAt(this.anyRough, text, place)) return undefined;
    for (const name of this.each) {
      if (!matchAt(name.rough, text, place)) continue;
      const word = matchAt((name.exact ??= new RegExp(name.source, 'iuy')), text, place);
      if (word) return word;
    }
    return undefined;
  }
}

const initialOf = (text: string, place: number) => text.charAt(place).toLowerCase();

const ARTICLE = /\b(an?|the|this|that|each|every|my|your|his|her|its|our|their) $/i;
const KIND_OF_THING = /^ (model|assistant|chatbot|team|family|series)\b/i;

export class KnownNames {
  /** The contest's, as `squashed` gives them. Each name that it adds holds one of these. */
  readonly ownLetters: string[];
  private readonly wholeNames: Set<string>;
  private readonly needs = new Map<string, Need>();
  /** By their first letter, so that a large contest costs little more than a small one. */
  private readonly spellings = new Map<string, Spellings>();
  private readonly endings: RegExp;

  constructor(models: readonly string[], others: readonly string[]) {
    const paths = models.map(plainLetters).filter(squashed);
    const names = [...new Set(paths.flatMap((name) => [name, name.split('/').at(-1) ?? name]))];
    const lettered = (entry: Entry) => ({ ...entry, letters: squashed(entry.name) });
    const entries = [
      ...names.flatMap(entriesOf),
      ...others.map((name) => ({ name: plainLetters(name), need: 'nothing' as const })),
    ]
      .map(lettered)
      .filter(({ letters }) => letters);
    for (const name of new Set(entries.flatMap(({ letters }) => KIN.get(letters) ?? [])))
      entries.push(lettered({ name, need: 'nothing' }));
    this.ownLetters = [...new Set(entries.map(({ letters }) => letters))];
    for (const name of VENDORS) {
      const need = rarityOf(name) === 'common' ? 'claim' : 'mention as maker';
      entries.push(lettered({ name, need }));
    }
    this.wholeNames = new Set(names.map(squashed));
    for (const need of NEEDS.toReversed())
      for (const entry of entries) if (entry.need === need) this.needs.set(entry.letters, need);
    const longestFirst = entries.toSorted(
      (one, other) => other.letters.length - one.letters.length,
    );
    for (const [initial, alike] of groupBy(longestFirst, ({ letters }) => initialOf(letters, 0)))
      this.spellings.set(initial, new Spellings(alike));
    this.endings = endingsOf(names);
  }

  /** Every place where one may stand. A person who shares a model's name is passed over. */
  in(text: string): KnownName[] {
    const names: KnownName[] = [];
    for (let start = 0; start < text.length; start++) {
      const word = this.spellings.get(initialOf(text, start))?.at(text, start);
      if (!word) continue;
      const letters = squashed(word);
      const end = this.endOf(text, { start, end: start + word.length });
      if (end > start + word.length || !isPerson(text, { start, end }))
        names.push({
          start,
          end,
          word,
          need: this.needs.get(letters) ?? 'nothing',
          isWhole: this.wholeNames.has(letters),
        });
      start += word.length - 1;
    }
    return names;
  }

  /** Where a name ends, with its version, its endings and any bracket that it opened. */
  endOf(text: string, { start, end }: Span): number {
    const place = text[end] === ')' && /\([^)]*$/.test(text.slice(start, end)) ? end + 1 : end;
    return place + (matchAt(this.endings, text, place)?.length ?? 0);
  }
}

export function isPerson(text: string, { start, end }: Span): boolean {
  const name = text.slice(start, end);
  if (!GIVEN_NAMES.has(name.toLowerCase())) return false;
  if (/\p{Lu}\p{Ll}+-$/u.test(before(text, start))) return true;
  const surname = /^ (?:\p{Lu}\. )?(\p{Lu}\p{L}+)/u.exec(after(text, end))?.[1];
  return !!surname && rarityOf(surname) === 'unlisted' && !VENDORS.includes(surname.toLowerCase());
}

/** Whether its own spelling and its neighbours make it a name, with no claim to it. */
export function standsAsName(text: string, { start, end, word, need }: KnownName): boolean {
  if (need === 'nothing') return true;
  const [left, right] = [before(text, start, 30), after(text, start + word.length, 30)];
  const hasCapital = /^\p{Lu}/u.test(word);
  const isThing = ARTICLE.test(left) && !KIND_OF_THING.test(right);
  if (need === 'no article') return !isThing || end > start + word.length;
  if (need === 'title') return /^[^ ]+$|^\p{Lu}\S* [^\p{Ll}]/u.test(word);
  if (need !== 'capital' || !hasCapital || isThing) return false;
  const isInLongerName =
    /[\p{L},] \p{Lu}\p{L}*[ -]$/u.test(left) || /^[ -]\p{Lu}\p{L}/u.test(after(text, end));
  return !isInLongerName;
}

const BUILDS = /^(['’]s| (builds|built|adds|made|makes|places|signs|presents|says|did))\b/;

/** A caption is short and has no reason to mention a model, so much less makes a word a name. */
export function standsAsNameInCaption(text: string, name: KnownName): boolean {
  const { need, word, end, isWhole } = name;
  if (need === 'nothing' || need === 'title' || rarityOf(word) === 'unlisted') return true;
  if (need !== 'claim' || isWhole) return standsAsName(text, { ...name, need: 'no article' });
  if (/^\p{Lu}/u.test(word) && BUILDS.test(after(text, end))) return true;
  const asVendor = { ...name, need: /^\p{Lu}/u.test(word) ? 'capital' : 'no article' } as const;
  return VENDORS.includes(word.toLowerCase()) && standsAsName(text, asVendor);
}
