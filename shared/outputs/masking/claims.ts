// Finds the names that an output claims as its own or its maker's, whether or not they are known.
import { GENERIC, nameAt, type Candidate } from './candidates.ts';
import { isPerson, type KnownName } from './known-names.ts';
import {
  CUES,
  ITS_MAKER,
  MADE_ME,
  MAKER_FIRST,
  NAME_WITHOUT_CAPITALS,
  OFFER_OF_HELP,
  REST_OF_SENTENCE,
  SELF_DESCRIPTION,
  SIGNS,
} from './phrases.ts';
import { after, before, coverage, matchAt, spansOf, type Span } from './spans.ts';
import { rarityOf } from './vocabulary.ts';

/**
 * - `answer` is Markdown, whose code stays, and `code` is all code.
 * - `label` is what a page or a drawing shows, where any line may be a signature.
 * - `caption` has no reason to mention a model, so there every vendor is masked.
 */
export type TextSort = 'answer' | 'code' | 'label' | 'caption';

interface Claim extends Span {
  /** Its cue is as slight as "by", so in code it counts only inside a string or a comment. */
  isTerse?: boolean;
}

const ALTERNATIVE = /["”*]{0,2},?["”*]{0,2} (?:or|also known as|aka)(?: simply| just)?/y;

const FIRM = / (?:Inc|Corp|Ltd|Research|Systems|Technologies)$/;
const OPENS_LINE =
  /(?:^|[\n|·•—–©(>"'`。]|\. | - |\/\/|\d{4})[^\p{L}\d\n]{0,12}(?:(?:proudly|lovingly|auto|ai|art|artwork|game|page|site|code)[ -])?$/iu;
const CLOSES_LINE =
  /^[^\p{L}\d\n]{0,8}(?:$|[\n|·•<"'`(©]|\d{4}|(?:all rights|with|for|from|using|at|in|on)\b)/iu;
const SIGN_OFF =
  /(?:^|\n|>)[ \t*_]{0,6}(?:—|–|--|~) ?|\b(?:regards|sincerely|cheers|best|yours(?: truly)?),[ \t]*\n{1,2}/giu;
const ONE_MAKER_FIRST =
  /(?<![\w.-])[A-Z\d][\w.-]{1,30}(?: (?:AI|Labs?))?(?= (?:has |have )?\w{4,9} me\b)/g;

class Search {
  readonly claims: Claim[] = [];
  private readonly knownAt: Map<number, KnownName>;
  private readonly isAboutItself: (place: number) => boolean;
  private readonly isNearSelf: (place: number) => boolean;

  constructor(
    private readonly text: string,
    private readonly known: KnownName[],
    private readonly sort: TextSort,
  ) {
    this.knownAt = new Map(known.map((name) => [name.start, name]));
    const sentences = spansOf(text, SELF_DESCRIPTION).map(({ start, end }) => ({
      start,
      end: end + (REST_OF_SENTENCE.exec(after(text, end, 200))?.[0].length ?? 0),
    }));
    this.isAboutItself = coverage(sentences);
    this.isNearSelf = coverage(
      sentences.map(({ start, end }) => ({
        start: start - lineBefore(text, start).length,
        end: end + (/.*/.exec(after(text, end, 120))?.[0].length ?? 0),
      })),
    );
  }

  private *namesAfter(cue: RegExp): Generator<[Candidate, Span]> {
    for (const span of spansOf(this.text, cue)) {
      const name = nameAt(this.text, span.end, this.knownAt);
      if (name) yield [name, span];
    }
  }

  private nameAfter(pattern: RegExp, { end }: Span): Candidate | undefined {
    const link = matchAt(pattern, this.text, end);
    return link === undefined ? undefined : nameAt(this.text, end + link.length, this.knownAt);
  }

  /** Takes a name, with the other name and the maker that are given in the same breath. */
  private take(name: Candidate, isTerse = false): void {
    const others = [this.nameAfter(ALTERNATIVE, name), this.nameAfter(ITS_MAKER, name)];
    for (const each of [name, ...others])
      if (each && (each === name || each.isModel || /^\p{Lu}/u.test(each.written)))
        this.claims.push({ start: each.start, end: each.end, isTerse: isTerse || each !== name });
  }

  /** A story's hero may be trained by Yoda, but is seldom made by a firm or developed by anyone. */
  private isMaker({ start, written, isModel, isCoined }: Candidate, cueStart: number): boolean {
    const cue = this.text.slice(cueStart, start);
    if (isModel) return true;
    if (!/^\p{Lu}/u.test(written)) return false;
    if (/develop|tuned|generated|researchers|engineers/i.test(cue)) return true;
    if (FIRM.test(written)) return / by /.test(cue);
    return isCoined && /(?:made|created|built) by|wurde/i.test(cue);
  }

  /** "I was made by Quux" and "Quux made me", but not "I was trained by Master Yoda". */
  ownMakers(): void {
    const { text } = this;
    for (const [name, cue] of this.namesAfter(CUES.ownMaker)) {
      if (this.isNearSelf(cue.start) || this.isMaker(name, cue.start)) this.take(name);
    }
    for (const [name, cue] of this.namesAfter(CUES.origin))
      if (this.isAboutItself(cue.start) && (name.isModel || /\p{Lu}/u.test(name.written)))
        this.take(name);
    for (const { start } of spansOf(text, ONE_MAKER_FIRST)) {
      const name = nameAt(text, start, this.knownAt);
      if (name && (name.isModel || name.isCoined) && MADE_ME.test(after(text, name.end)))
        this.take(name);
    }
    for (const name of captured(text, MAKER_FIRST)) {
      const isSigned =
        /^[^\p{L}\d\n]{0,4}(?:本\p{L}{1,3})?(?:由 ?)?$/u.test(lineBefore(text, name.start)) &&
        /^.{0,10}(?:\n|$)/.test(after(text, name.end)) &&
        (this.knownAt.has(name.start) || this.endsText(name));
      const isOwn = /(?:我是|我是[^。\n]{0,15}由|私は、?|저는) ?$/.test(before(text, name.start));
      if (GENERIC.test(text.slice(name.start, name.end))) continue;
      if (this.isAboutItself(name.start) || isSigned || (isOwn && this.knownAt.has(name.start)))
        this.claims.push(name);
    }
  }

  /** "I am Zorblat, an AI", but not "I am Sherlock Holmes". */
  introductions(): void {
    const { text } = this;
    const isNearMaker = coverage(
      this.claims.map(({ start, end }) => ({ start: Math.max(0, start - 60), end })),
    );
    for (const [name, cue] of this.namesAfter(CUES.introduction)) {
      const isProper = /^\P{Ll}/u.test(name.written);
      const isPolite =
        OFFER_OF_HELP.test(after(text, name.end)) ||
        /^\W*you (?:can|may) /i.test(before(text, cue.start));
      const maker = this.nameAfter(ITS_MAKER, name);
      const speaksAsModel =
        this.isNearSelf(cue.start) ||
        isNearMaker(name.start) ||
        (maker !== undefined && this.isMaker(maker, name.end)) ||
        (cue.start < 40 && isPolite && /^\S+( Assistant| Bot)?$/.test(name.written)) ||
        (this.sort === 'caption' && name.isCoined);
      if (name.isModel || (isProper && speaksAsModel && !isPerson(text, name))) this.take(name);
    }
    for (const name of captured(text, NAME_WITHOUT_CAPITALS))
      if (
        this.isAboutItself(name.start) &&
        !/助手|模型|智能|アシスタント|모델/.test(text.slice(name.start, name.end))
      )
        this.claims.push(name);
  }

  /** "Zorblat was developed by Quux", once the output has called itself Zorblat. */
  makersOfClaimed(): void {
    const { text } = this;
    const claimed = new Set(this.claims.map(({ start, end }) => text.slice(start, end)));
    if (claimed.size === 0) return;
    for (const [name, cue] of this.namesAfter(CUES.credit)) {
      const subjects = before(text, cue.start, 80).matchAll(/(?<![^\s*"])(\S{2,30}) (?:is|was)\b/g);
      if (claimed.has([...subjects].at(-1)?.[1] ?? '')) this.take(name);
    }
  }

  /** A list in an answer credits all sorts of makers, so there only the last line is a signature. */
  private endsText({ end }: Span): boolean {
    return (
      this.sort !== 'answer' ||
      (this.text.length - end < 60 && !/\n.*\p{L}/u.test(this.text.slice(end)))
    );
  }

  /** "Made by Zorblat" in a footer, but not "Android was made by Google". */
  signatures(): void {
    const { text } = this;
    const closesLine = ({ end }: Span) => CLOSES_LINE.test(after(text, end));
    const opensLine = ({ start }: Span) => OPENS_LINE.test(before(text, start));
    for (const [name, cue] of this.namesAfter(CUES.credit)) {
      if (!opensLine(cue) && this.sort !== 'caption') continue;
      const isMaker = name.isModel || (name.isCoined && closesLine(name));
      const isAlone = closesLine(name) && !/\p{L}\W{0,4}\($/u.test(lineBefore(text, cue.start));
      const isSure = name.isModel && !name.isEveryday && isAlone;
      if (isSure || (isMaker && this.endsText(name))) this.take(name);
    }
    for (const cue of [CUES.byline, SIGN_OFF]) {
      for (const [name, span] of this.namesAfter(cue)) {
        if (!name.isModel || name.isEveryday || !closesLine(name)) continue;
        const line = lineBefore(text, span.start);
        const isLabel =
          line.length < 40 && !/\b(?:is|was|are|were)\b|^\W*\d+\.|^\s*[*-] /.test(line);
        // An invented firm holds the copyright of many a page, and libraries have versions too.
        const isPersonal =
          cue === SIGN_OFF || (opensLine(span) && /^(by|aut)/i.test(after(text, span.start, 3)));
        if ((isPersonal || name.isKnown) && isLabel && (opensLine(span) || this.endsText(name)))
          this.take(name, true);
      }
    }
  }

  /** "As an AI like ChatGPT" and "Claude here". */
  knownNames(): void {
    for (const { start, end, need, word } of this.known) {
      const next = after(this.text, end);
      const isOrdinary = need === 'claim' || rarityOf(word) !== 'unlisted';
      const namesModel =
        !isOrdinary ||
        (/^\p{Lu}/u.test(word) &&
          (end > start + word.length || /^(?:['’]s)? (?:\w+ )?(?:model|assistant)/.test(next)));
      const signs =
        SIGNS.test(next) && OPENS_LINE.test(before(this.text, start).replace(/\w+[,!] $/, ''));
      if (
        (namesModel && this.isAboutItself(start)) ||
        (signs && (need !== 'claim' || /^\p{Lu}/u.test(word)))
      )
        this.claims.push({ start, end, isTerse: true });
    }
  }
}

function lineBefore(text: string, place: number): string {
  const near = before(text, place);
  return near.slice(near.lastIndexOf('\n') + 1);
}

const captured = (text: string, pattern: RegExp): Span[] =>
  [...text.matchAll(pattern)].flatMap(({ indices }) => {
    const group = indices?.slice(1).find(Boolean);
    return group ? { start: group[0], end: group[1] } : [];
  });

export function claimsIn(text: string, known: KnownName[], sort: TextSort): Claim[] {
  const search = new Search(text, known, sort);
  search.ownMakers();
  search.introductions();
  search.makersOfClaimed();
  search.signatures();
  search.knownNames();
  return search.claims;
}
