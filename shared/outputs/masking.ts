// Hides who made an output, and leaves the rest of it as it was written.
import { LRUCache } from 'lru-cache';
import { plainLine, shortened } from '../platform/text.ts';
import { claimsIn, type TextSort } from './masking/claims.ts';
import { codeInMarkdown, commentsIn, isInSentence, stringsIn } from './masking/code.ts';
import {
  isPerson,
  KnownNames,
  spelling,
  standsAsName,
  standsAsNameInCaption,
  type KnownName,
} from './masking/known-names.ts';
import {
  after,
  before,
  coverage,
  findInPlainLetters,
  joined,
  MASK,
  plainLetters,
  replaced,
  spansOf,
  squashed,
  type Span,
} from './masking/spans.ts';
import { rarityOf, VENDORS } from './masking/vocabulary.ts';

export const MAX_CAPTION_LENGTH = 120;
export const HIDDEN_CAPTION = '[caption hidden]';

/** An output has one name and one maker, so this is far above any honest count. */
const MAX_CLAIMED_NAMES = 40;

export interface Names {
  /** Their distinctive parts are masked too. */
  models: readonly string[];
  /** The operator's, which are masked only whole. */
  others: readonly string[];
  /** The importer's words and phrases, which are never masked. */
  exempt?: readonly string[];
}

interface Reading {
  as: TextSort;
  /** Leaves out the names that are merely mentioned. */
  onlyClaims?: boolean;
  /** Names that other parts of the same output claim. */
  claimed?: RegExp | undefined;
}

function anyOf(names: readonly string[], flags: string): RegExp | undefined {
  const patterns = names
    .filter(squashed)
    .toSorted((one, other) => other.length - one.length)
    .map((name) => spelling(plainLetters(name)));
  return patterns.length > 0 ? new RegExp(patterns.join('|'), flags) : undefined;
}

/** Finds these claimed names again. "Google" is left out, or "Google Sheets" would go with it. */
export function repeatsOf(claimed: string[]): RegExp | undefined {
  const families = claimed.flatMap((name) => {
    const [first = ''] = /^\p{L}+/u.exec(name) ?? [];
    return [name, ...(first.length > 3 && rarityOf(first) === 'unlisted' ? [first] : [])];
  });
  const names = [...new Set(families)].filter((name) => rarityOf(name) !== 'common');
  return anyOf(names.slice(0, MAX_CLAIMED_NAMES), 'gu');
}

/** "Google" in "Google's Gemini" and "Gemini (Google)" would tell whose name the mask hides. */
function makersBeside(text: string, known: KnownName[], masked: Span[]): Span[] {
  const isMasked = coverage(masked);
  return known.filter(({ start, word }) => {
    const end = start + word.length;
    if (!VENDORS.includes(word.toLowerCase())) return false;
    const left = /(?:,? (?:by|from)|,? \w{4,9} by)? \(?$/.exec(before(text, start))?.[0];
    const right = /^(?:['’]s)?[ /:-]{1,2}\(?/.exec(after(text, end))?.[0];
    return (left && isMasked(start - left.length - 1)) || (right && isMasked(end + right.length));
  });
}

/** With a large roster these take long to compile, and every fight and output asks for the same. */
const compiledNames = /* @__PURE__ */ new LRUCache<string, KnownNames>({
  max: 4,
  memoMethod: (lists) => new KnownNames(...(JSON.parse(lists) as [string[], string[]])),
});

export class NameMask {
  private readonly known: KnownNames;
  private readonly exempt: RegExp | undefined;

  constructor(
    { models, others, exempt = [] }: Names,
    /** Told of each name that is masked, as it was written. */
    readonly onMask?: (written: string) => void,
  ) {
    this.known = compiledNames.memo(JSON.stringify([[...new Set(models)], others]));
    this.exempt = anyOf(exempt, 'giu');
  }

  /**
   * Whether these names could change a copy that was made without them. It errs towards yes, since
   * in a copy a name may be parted by tags, entities or escapes, or lie in an encoded drawing.
   */
  mayAddTo(copy: string): boolean {
    if (copy.includes(MASK) || /\\[ux]|<!\[CDATA\[|="[^"<>]*[<>]|data:image\/svg/i.test(copy))
      return true;
    const decoded = copy.replace(/&#?\w{1,8};|\\[bfnrtv]/g, '');
    const letters = [copy, decoded, decoded.replace(/<[^<>]*>/g, '')].map(squashed).join(' ');
    return this.known.ownLetters.some((name) => letters.includes(name));
  }

  /** For a whole answer in Markdown. */
  inProse(text: string): string {
    return this.apply(text, { as: 'answer' });
  }

  /** For one line that a model wrote about its own work. */
  inCaption(text: string): string {
    return this.apply(text, { as: 'caption' });
  }

  apply(text: string, reading: Reading): string {
    return replaced(text, this.find(text, reading), (written) => {
      this.onMask?.(written);
      return MASK;
    });
  }

  /** The places to mask, in order and apart. */
  find(text: string, reading: Reading): Span[] {
    return joined(
      text,
      findInPlainLetters(text, (plain) => this.search(plain, reading)),
    );
  }

  private search(text: string, { as, onlyClaims, claimed }: Reading): Span[] {
    const code = as === 'answer' ? codeInMarkdown(text) : [];
    const isCode = as === 'code' ? () => true : coverage(code);
    const hasCode = as === 'code' || code.length > 0;
    const isComment = coverage(hasCode ? commentsIn(text) : []);
    const isString = coverage(hasCode ? stringsIn(text) : []);
    const isWords = (place: number) => !isCode(place) || isComment(place);
    const isExempt = coverage(this.exempt ? spansOf(text, this.exempt) : []);
    const known = this.known.in(text);
    const wordEnds = new Map(known.map(({ start, word }) => [start, start + word.length]));
    const mayMask = ({ start, end }: Span) =>
      !isExempt(start) || !isExempt((wordEnds.get(start) ?? end) - 1);

    const claims = claimsIn(text, known, as)
      .filter(({ start, isTerse }) => !isTerse || isWords(start) || isString(start))
      .filter(mayMask);
    const repeats = [claimed, repeatsOf(claims.map(({ start, end }) => text.slice(start, end)))]
      .flatMap((pattern) => (pattern ? spansOf(text, pattern) : []))
      .filter((name) => !isPerson(text, name));
    const isName = as === 'caption' ? standsAsNameInCaption : standsAsName;
    const mentions = onlyClaims ? [] : [...repeats, ...known.filter((name) => isName(text, name))];
    const allowed = (name: Span) =>
      (isWords(name.start) || (isString(name.start) && isInSentence(text, name))) && mayMask(name);
    const masked = [...claims, ...mentions.filter(allowed)].map(({ start, end }) => ({
      start,
      end: this.known.endOf(text, { start, end }),
    }));
    return [...masked, ...makersBeside(text, known, masked).filter(mayMask)];
  }
}

export function nameMasker(models: readonly string[], others: readonly string[] = []) {
  const mask = new NameMask({ models, others });
  return (text: string) => mask.inCaption(plainLine(text.normalize('NFKC')));
}

/** A caption as voters get it, once its names are masked. */
export function shownCaption(masked: string, { hidden }: { hidden: boolean }): string {
  return hidden ? HIDDEN_CAPTION : shortened(masked, MAX_CAPTION_LENGTH);
}
