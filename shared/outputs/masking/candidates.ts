// Reads the name that follows a phrase such as "made by", and says how like a model's it looks.
import type { KnownName } from './known-names.ts';
import { matchAt, type Span } from './spans.ts';
import { rarityOf } from './vocabulary.ts';

/** Spaces, emphasis, quotes and tags, and the people whom a maker employs. */
const LEAD_IN =
  /(?:[ \t*_"'“‘«「`:：=[]|<\/?[a-z][^<>]{0,150}>){0,10}(?:(?:AI|(?:AI )?Assistant)[,"”*]{0,4} (?:or )?["“*]{0,2}(?=\p{Lu}\w{0,12}(?:AI|GPT))|(?:the |a )?(?:team|researchers|engineers|people|folks|company)(?: of \w+)?(?: at| from| of| called|,) (?:the )?|the (?=\p{Lu})|l['’](?=\p{Lu}))?/uy;
const LETTERS = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\d]`;
const TAIL = String.raw`${LETTERS}{0,30}(?:[.\u2010\u2011/-]${LETTERS}{1,30}){0,6}\+?`;
const FIRST_WORD = String.raw`(?:\p{Lu}|[a-z]{1,2}(?=[A-Z\d])|\d{1,3}\.?(?=[A-Za-z]{2}))${TAIL}`;
const NEXT_WORD = String.raw`(?:(?<=Institute|University|Academy|Center) (?:of|for))? (?!(?:I|A|An|And|At|By|For|From|Here|In|Is|On|The|To|With|All)\b)(?:\p{Lu}|v?\d(?!\d{3}))${TAIL}`;
const PROPER_NAME = new RegExp(
  String.raw`${FIRST_WORD}(?:${NEXT_WORD}){0,5}(?: \(\p{Lu}[\w.-]{1,20}\))?`,
  'uy',
);
const SMALL_NAME = new RegExp(String.raw`[a-z]${TAIL}(?=[ \t]*(?:[\n"'<.!]|$))`, 'uy');
/** A model as providers list it, such as "x-ai/grok-4". */
const LISTED_NAME = /[a-z][\w.-]{1,30}\/[a-z][\w.:-]{1,60}\w(?![\w/])/iy;

/** What any assistant may be called. */
export const GENERIC =
  /^(?:(?:an?|i|a\.?i\.?|ia|ki|ии|llm|nlp|artificial|intelligence|helpful|virtual|digital|conversational|large|language|model|assistant|chatbot|chat|bot|helper|user|human|you|your|me|name|transformer|english)(?:[ -]|$))+$/i;
const MODEL_LIKE =
  /(?:[a-z\d][ .-]?|\bx)(?:AI|GPT|LL?M)\b|[a-z][ .-](?:ai|Labs?|Chat|Instruct)\b|\b\d+[bB]\b/;
const VERSIONED = /^([a-z]+)(?:-v?\d{1,2}|[ -]?v?\d\.\d+)\b/i;

export interface Candidate extends Span {
  written: string;
  /** It is a vendor's or the contest's, or is shaped like a model's. */
  isModel: boolean;
  /** It is a vendor's or the contest's, or is written as providers list models. */
  isKnown: boolean;
  /** As "Google" and "Command" are. */
  isEveryday: boolean;
  /** One word, which no dictionary has. */
  isCoined: boolean;
}

const isUnlisted = (word: string) => /\p{L}{3}/u.test(word) && rarityOf(word) === 'unlisted';

/** Slashes join other words too, as in "Lennon/McCartney", so it needs a version or a known name. */
function listedNameAt(text: string, start: number, knownAt: Map<number, KnownName>) {
  const written = matchAt(LISTED_NAME, text, start) ?? '';
  const places = [start, start + written.indexOf('/') + 1];
  const isModel =
    /^[^A-Z]+\/.*-v?\d/.test(written) ||
    (written.includes('-') && places.some((place) => knownAt.has(place)));
  if (!isModel) return undefined;
  const end = start + written.length;
  return { start, end, written, isModel, isKnown: true, isEveryday: false, isCoined: false };
}

/** The name at this place, if one stands there. */
export function nameAt(
  text: string,
  place: number,
  knownAt: Map<number, KnownName>,
): Candidate | undefined {
  const start = place + (matchAt(LEAD_IN, text, place)?.length ?? 0);
  const listed = listedNameAt(text, start, knownAt);
  if (listed) return listed;
  const known = knownAt.get(start);
  const proper = matchAt(PROPER_NAME, text, start);
  const small = proper || known ? undefined : matchAt(SMALL_NAME, text, start);
  const end = Math.max(known?.end ?? 0, start + (proper ?? small ?? '').length);
  const written = text.slice(start, end);
  const isCoined = /^[^ ]{3,}$/.test(written) && written.split('-').some(isUnlisted);
  if (!written || GENERIC.test(written) || (small && !isCoined)) return undefined;
  const isEveryday = known?.need === 'claim' && known.end === start + known.word.length;
  // "I am red" is no claim, though a model is called Red Team.
  if (isEveryday && !proper && !/^(google|meta|\w\d)$/.test(written)) return undefined;
  const isOnlyKnown = known && (known.end === end || /^(nothing|mention)/.test(known.need));
  const isModel =
    !!isOnlyKnown || MODEL_LIKE.test(written) || isUnlisted(VERSIONED.exec(written)?.[1] ?? '');
  return { start, end, written, isModel, isKnown: !!known, isEveryday, isCoined };
}
