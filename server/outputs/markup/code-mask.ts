// Masks names in a page or a drawing, wherever that leaves its code doing what it did.
import { repeatsOf, type NameMask } from '../../../shared/outputs/masking.ts';
import {
  after,
  before,
  joined,
  MASK,
  replaced,
  squashed,
  UNSEEN,
  type Span,
} from '../../../shared/outputs/masking/spans.ts';
import { withoutComments } from './css.ts';
import { isElement, nodesIn } from './document.ts';
import {
  readAddress,
  readHandler,
  readScript,
  readStyles,
  unescaped,
  whole,
  wordsOfDrawing,
  type Piece,
  type Source,
} from './pieces.ts';
import { ShownText } from './shown-text.ts';

/** A whole id or class, but no part of an address. */
const IDENTIFIER =
  /(?<![\p{L}\p{N}_/-])[\p{L}\p{N}_-]+(?![\p{L}\p{N}_/-]|\.(?:png|jpe?g|svg|js|css|com|ai)\b)/gu;
const SPOKEN_ATTRIBUTE = /^(alt|title|placeholder|label|aria-(label|description|valuetext))$/;
const ADDRESS_ATTRIBUTE = /(^|:)(href|src|srcset|poster|action|data|xmlns)$|^xmlns:/;
/** Past this many names in its code, a page is not searched for more, and those stay. */
const MAX_WORDS = 200;

export function readAttribute({ name, value }: Attr): Source {
  if (SPOKEN_ATTRIBUTE.test(name)) return whole(value, 'shown');
  if (ADDRESS_ATTRIBUTE.test(name)) return readAddress(value);
  if (name === 'style') return readStyles(withoutComments(value));
  if (name.startsWith('on')) return readHandler(value);
  if (/^(data-|value$|srcdoc$|\w+:)/.test(name)) return whole(value, 'string');
  return whole(value, 'selector');
}

function sourcesOf(element: Element): Source[] {
  const { localName, attributes } = element;
  const sources = [...attributes].map(readAttribute);
  if (localName === 'style') sources.push(readStyles(withoutComments(element.textContent)));
  if (localName === 'script') {
    const code = element.textContent;
    sources.push(readScript(code, element.getAttribute('type') ?? '') ?? whole(code, 'unread'));
  }
  return sources;
}

/** The word by which code could know a name: "claude" in "claude-3". */
const keyOf = (name: string) => /[\p{L}\p{N}]+/u.exec(name)?.[0] ?? name;

/** It has spaces or a sentence's marks round it, where a selector or an address would have none. */
const standsAsWord = (text: string, { start, end }: Span) =>
  /(^|[\s>(“]|[^\x20-\x7e])$/u.test(before(text, start, 1)) &&
  /^($|\s(?!=)|<|[,.!?:)”]+($|[\s<])|['’]s\b|[^\x20-\x7e])/u.test(after(text, end, 6));

/**
 * What a reader sees is masked. A string that is only a name may be a key instead, so it is masked
 * only if no other code uses that word. An id or a class is renamed on the same condition, and so is
 * a property that bears a shown name, since a script may look it up by the masked text.
 */
export class CodeMask {
  private readonly claimed: RegExp | undefined;
  /** Each id and class that holds a name, with its new name if it can have one. */
  private readonly renamed = new Map<string, string>();
  /** The mask of each word that strings may lose. They look alike, but compare as the words did. */
  private readonly marks = new Map<string, string>();
  private readonly looseWords = new Set<string>();
  /** The keys of the page's own objects that are also masked in its text. */
  private readonly shownKeys: Set<string>;
  private readonly found = new Map<string, Span[]>();

  constructor(
    root: Node,
    readonly names: NameMask,
  ) {
    const elements = nodesIn(root).filter(isElement);
    const sources = elements.flatMap(sourcesOf);
    const readable = sources.flatMap(({ text, pieces }) =>
      pieces
        .filter(({ role }) => role === 'shown' || role === 'string')
        .map(({ start, end }) => unescaped(text.slice(start, end))),
    );
    const [shown] = new ShownText(root).readings;
    const words = [shown, ...new Set(readable)].join('\n');
    const claims = names.find(words, { as: 'label', onlyClaims: true });
    this.claimed = repeatsOf(claims.map(({ start, end }) => words.slice(start, end)));
    const shownWords = this.mentions(shown).map(({ start, end }) => keyOf(shown.slice(start, end)));
    this.shownKeys = this.keysAmong(shownWords, sources);
    this.survey(sources, this.namedIdentifiers(elements, sources), shownWords);
  }

  /** The ids, and the classes that the page styles itself. A library knows the others by name. */
  private namedIdentifiers(elements: Element[], sources: Source[]): Map<string, string[]> {
    const tokensOf = (name: string) =>
      elements.flatMap((element) => element.getAttribute(name)?.match(IDENTIFIER) ?? []);
    const selected = new Set(
      sources.flatMap(({ text, pieces }) =>
        pieces.flatMap(({ start, end }) => (text[start - 1] === '.' ? text.slice(start, end) : [])),
      ),
    );
    const tokens = new Set([
      ...tokensOf('id'),
      ...tokensOf('class').filter((name) => selected.has(name)),
    ]);
    const named = [...tokens].map((token): [string, string[]] => [
      token,
      // A name of two letters could be a part of a colour or a path.
      this.mentions(token)
        .map(({ start, end }) => keyOf(token.slice(start, end)))
        .filter((word) => word.length > 2),
    ]);
    return new Map(named.filter(([, words]) => words.length > 0).slice(0, MAX_WORDS));
  }

  /** Finds which words the code depends on, and so which can go. */
  private survey(sources: Source[], identifiers: Map<string, string[]>, shown: string[]): void {
    const code: string[] = [];
    const loose = new Set<string>();
    const hide = (token: string) => (identifiers.has(token) ? ' '.repeat(token.length) : token);
    for (const { text, pieces } of sources) {
      const rest = replaced(text, pieces, (written, { role }) => {
        if (role === 'unread' || role === 'drawing') return written;
        if (role === 'comment' || role === 'shown') return ' ';
        if (role === 'key') {
          if (!this.shownKeys.has(written.replace('.', ''))) return written;
          loose.add(keyOf(written));
          return ' ';
        }
        const unnamed = written.replace(IDENTIFIER, hide);
        if (role === 'selector') return unnamed;
        const { sure, unsure } = this.namesInString(unnamed);
        for (const { start, end } of unsure) loose.add(keyOf(unnamed.slice(start, end)));
        return replaced(unnamed, joined(unnamed, [...sure, ...unsure]), () => ' ');
      });
      code.push(rest);
    }
    if (loose.size === 0 && identifiers.size === 0) return;
    const written = code.join('\n').replace(/;base64,[\w+/=]+/g, '');
    const fold = /\.to(Locale)?(Lower|Upper)Case\b/.test(written)
      ? (text: string) => text.toLowerCase()
      : (text: string) => text;
    const used = fold(written);
    const [looseText, namedText] = [loose, identifiers.keys()].map((all) =>
      fold([...all].join(' ')),
    );
    const isFree = (word: string, rivals = '') =>
      !used.includes(fold(word)) && !rivals.includes(fold(word));
    for (const [token, words] of identifiers)
      if (words.every((word) => isFree(word, looseText)))
        this.renamed.set(token, `n${this.renamed.size}-x`);
    for (const word of [...loose].slice(0, MAX_WORDS))
      if (isFree(word, namedText)) this.looseWords.add(word);
    // A script may change the case of a shown word before it looks the word up.
    for (const word of shown)
      if (this.looseWords.has(word.toLowerCase())) this.looseWords.add(word);
  }

  /** A property that the page only reads may be the browser's or a library's, as `import.meta` is. */
  private keysAmong(words: string[], sources: Source[]): Set<string> {
    const wanted = new Set(words.map((word) => word.toLowerCase()));
    const keys = sources.flatMap(({ text, pieces }) =>
      pieces.flatMap(({ role, start, end }) => (role === 'key' ? text.slice(start, end) : [])),
    );
    return new Set(
      keys.filter((key) => wanted.has(key.toLowerCase()) && this.mentions(key).length > 0),
    );
  }

  private inKey(written: string): string {
    if (!this.shownKeys.has(written.replace('.', '')) || !this.looseWords.has(keyOf(written)))
      return written;
    const mark = this.markFor(keyOf(written));
    return written.startsWith('.') ? `['${mark}']` : `'${mark}'`;
  }

  private inDrawing(address: string): string {
    const masked = (svg: string) =>
      replaced(svg, this.mentions(wordsOfDrawing(svg)), (name) => this.markFor(name));
    if (!/^[^,]*;base64,/i.test(address)) return masked(address);
    return address.replace(/(?<=,)[\w+/=\s]+/, (packed) => {
      const svg = Buffer.from(packed, 'base64').toString();
      return masked(svg) === svg ? packed : Buffer.from(masked(svg)).toString('base64');
    });
  }

  private mentions(text: string): Span[] {
    const found =
      this.found.get(text) ?? this.names.find(text, { as: 'label', claimed: this.claimed });
    this.found.set(text, found);
    return found;
  }

  /** Those that are surely words to be read, and those that may be keys. Any others are code. */
  private namesInString(written: string): { sure: Span[]; unsure: Span[] } {
    const text = unescaped(written);
    const found = this.mentions(text);
    if (found.length === 0) return { sure: [], unsure: [] };
    const words = found.filter((name) => standsAsWord(text, name));
    const isInSentence = ({ start, end }: Span) =>
      /^\P{Ll}/u.test(text.slice(start, end)) && (start > 0 || end < text.length);
    const claims = this.names.find(text, { as: 'label', onlyClaims: true });
    const claimStarts = new Set(claims.map(({ start }) => start));
    return {
      sure: [...claims, ...words.filter(isInSentence)],
      unsure: words.filter((name) => !isInSentence(name) && !claimStarts.has(name.start)),
    };
  }

  /** Names that strings hold differ by an unseen mark, so that two of them are still two keys. */
  private markFor(written: string): string {
    this.names.onMask?.(written);
    if (!this.looseWords.has(keyOf(written))) return MASK;
    const name = squashed(written);
    const mark = this.marks.get(name) ?? MASK + UNSEEN.repeat(Math.min(this.marks.size, MAX_WORDS));
    this.marks.set(name, mark);
    return mark;
  }

  private inPiece(written: string, role: Piece['role']): string {
    // A line break inside a comment can be what ends a statement.
    if (role === 'comment') return /[\n\r\u2028\u2029]/.test(written) ? '\n' : ' ';
    if (role === 'unread') return this.names.apply(written, { as: 'code', claimed: this.claimed });
    if (role === 'key') return this.inKey(written);
    if (role === 'drawing') return this.inDrawing(written);
    const mark = (name: string) => this.markFor(name);
    if (role === 'shown') return replaced(written, this.mentions(unescaped(written)), mark);
    const text = written.replace(IDENTIFIER, (token) => this.renamed.get(token) ?? token);
    if (role === 'selector') return text;
    const { sure, unsure } = this.namesInString(text);
    const loose = unsure.filter(({ start, end }) =>
      this.looseWords.has(keyOf(text.slice(start, end))),
    );
    return replaced(text, joined(text, [...sure, ...loose]), mark);
  }

  apply({ text, pieces }: Source): string {
    return replaced(text, pieces, (written, { role }) => this.inPiece(written, role));
  }

  maskShownText(root: Node): void {
    const shown = new ShownText(root);
    const [spaced, ...others] = shown.readings;
    const found = [
      ...this.mentions(spaced),
      ...others.flatMap((text) => this.mentions(text)),
      ...this.names.find(shown.lines, { as: 'label', onlyClaims: true }),
    ];
    shown.replace(joined(spaced, found), (name) => this.markFor(name));
  }
}
