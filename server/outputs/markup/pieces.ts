// Splits scripts and style sheets into what a reader may come to see, and what only a browser reads.
import { Parser, tokTypes, type Comment, type Options, type Token } from 'acorn';
import jsx from 'acorn-jsx';
import { tokenize, tokenTypes } from 'css-tree';
import { UNSEEN, type Span } from '../../../shared/outputs/masking/spans.ts';

export interface Piece extends Span {
  /**
   * - `shown` goes on the screen, and `string` may, or may be a key.
   * - `selector` may name an id or a class, and nothing in it is shown.
   * - `key` is a property's name without quotes, with its dot if it has one.
   * - `drawing` is an SVG inside an address.
   * - `unread` is code that no parser here can split.
   */
  role: 'shown' | 'string' | 'selector' | 'key' | 'drawing' | 'unread' | 'comment';
}

/** What lies between the pieces is never changed. */
export interface Source {
  text: string;
  pieces: Piece[];
}

export const whole = (text: string, role: Piece['role']): Source => ({
  text,
  pieces: [{ start: 0, end: text.length, role }],
});

const JAVASCRIPT = /^\s*(|module|(text|application)\/(x-)?(java|ecma|j|live)script[\d.]*)\s*$/i;
const BABEL = /^\s*text\/(babel|jsx)\s*$/i;
const JsxParser = Parser.extend(jsx());

const BEFORE_SHOWN =
  /(?:\b(?:(?:fill|stroke)Text|text|alert|confirm|write|createTextNode|TextGeometry)\(|\.(?:textContent|innerText|innerHTML)\s*\+?=|(?:author|creator|credits?|signature|maker|watermark|(?:made|created)_?by)(?:_?name)?["']?\s*[:=])\s*["'`]$/i;
const BEFORE_ADDRESS = /\b(?:from|import\s*\(?|fetch\(|URL\()\s*["'`]$/;
/** Its letters are counted, or it is one of a game's words, which a player must be able to spell. */
const AFTER_SPELT = /^["'`]\s*(?:\.(?:length|char\w*At)\b|\[)/;
const WORD_LIST = /(?:["'](?:[a-z]+|[A-Z]+)["']\s*,\s*){3}["'](?:[a-z]+|[A-Z]+)["']/g;

function piecesOfString(code: string, start: number, end: number): Piece[] {
  const [left, right] = [code.slice(Math.max(0, start - 60), start), code.slice(end, end + 60)];
  const text = code.slice(start, end);
  if (BEFORE_ADDRESS.test(left)) return [];
  // Markup in a string holds ids and classes beside its words.
  if (BEFORE_SHOWN.test(left) && !text.includes('=')) return [{ start, end, role: 'shown' }];
  const isListed =
    text.length < 30 &&
    (left + text + right).match(WORD_LIST) !== null &&
    /^(?:[a-z]+|[A-Z]+)$/.test(text);
  return [{ start, end, role: isListed || AFTER_SPELT.test(right) ? 'selector' : 'string' }];
}

function piecesOfName(code: string, { start, end }: Token, previous: Token): Piece[] {
  const isListed = previous.type === tokTypes.braceL || previous.type === tokTypes.comma;
  if (isListed && /^ ?:/.test(code.slice(end, end + 2))) return [{ start, end, role: 'key' }];
  // The keys of `dataset` are the names of attributes, which stay.
  const isMember = previous.type === tokTypes.dot && previous.end === start;
  return isMember && !code.endsWith('dataset.', start)
    ? [{ start: start - 1, end, role: 'key' }]
    : [];
}

function parsed(code: string, parse: (options: Options) => unknown): Source | undefined {
  const pieces: Piece[] = [];
  const onComment = (...[, value, start, end]: [boolean, Comment['value'], number, number]) => {
    // Babel takes its orders from a comment such as `@jsx h`.
    if (!/^[\s*]*@jsx\w* +[\w.]+[\s*]*$/.test(value)) pieces.push({ start, end, role: 'comment' });
  };
  let previous: Token | undefined;
  const onToken = (token: Token) => {
    const { type, start, end } = token;
    if (type === tokTypes.name && previous) pieces.push(...piecesOfName(code, token, previous));
    previous = token;
    if (type === tokTypes.string) pieces.push(...piecesOfString(code, start + 1, end - 1));
    else if (type === tokTypes.template) pieces.push(...piecesOfString(code, start, end));
    else if (type.label === 'jsxText') pieces.push({ start, end, role: 'shown' });
  };
  try {
    parse({ ecmaVersion: 'latest', onComment, onToken });
  } catch {
    return undefined;
  }
  return { text: code, pieces: pieces.sort((one, other) => one.start - other.start) };
}

/** Undefined if it is meant for the browser to run, and acorn cannot parse it. */
export function readScript(code: string, type: string): Source | undefined {
  if (JAVASCRIPT.test(type)) {
    const sourceType = /module/i.test(type) ? 'module' : 'script';
    return parsed(code, (options) => Parser.parse(code, { ...options, sourceType }));
  }
  if (/importmap/i.test(type)) return { text: code, pieces: [] };
  if (BABEL.test(type)) {
    const as = (sourceType: 'module' | 'script') =>
      parsed(code, (options) => JsxParser.parse(code, { ...options, sourceType }));
    // Babel reads TypeScript too.
    return as('module') ?? as('script') ?? whole(code, 'unread');
  }
  const data = /json/i.test(type)
    ? parsed(code, (options) => Parser.parseExpressionAt(`${code}\n`, 0, options))
    : undefined;
  // Anything else is a shader or a template, which a script reads as one string.
  return data ?? whole(code, 'string');
}

export const readHandler = (code: string): Source =>
  parsed(code, (options) => Parser.parse(code, { ...options, allowReturnOutsideFunction: true })) ??
  whole(code, 'unread');

/** A drawing inside an address can be signed too, but any other address is left alone. */
export const readAddress = (address: string): Source =>
  /^\s*#/.test(address)
    ? whole(address, 'selector')
    : /^\s*data:image\/svg/i.test(address)
      ? whole(address, 'drawing')
      : { text: address, pieces: [] };

export function readStyles(sheet: string): Source {
  const pieces: Piece[] = [];
  let [property, last] = ['', ''];
  tokenize(sheet, (type, start, end) => {
    const token = sheet.slice(start, end);
    if (type === tokenTypes.Colon) property = last;
    if (type === tokenTypes.Semicolon || /^[{}]$/.test(token)) property = '';
    if (
      type === tokenTypes.Url ||
      (type === tokenTypes.String && /^(url\(|@import)$/i.test(last))
    ) {
      const [piece] = readAddress(token.replace(/^(url\(|["'])/i, '')).pieces;
      if (piece) pieces.push({ start, end, role: piece.role });
    } else if (type === tokenTypes.String) {
      const role = /^content$/i.test(property) ? 'shown' : 'string';
      if (!/^(font|grid)/i.test(property)) pieces.push({ start: start + 1, end: end - 1, role });
    } else if (type === tokenTypes.Hash || (type === tokenTypes.Ident && last === '.')) {
      pieces.push({ start, end, role: 'selector' });
    }
    if (type !== tokenTypes.WhiteSpace) last = token;
  });
  return { text: sheet, pieces };
}

/** The words of an SVG inside an address, with all else blanked so that each keeps its place. */
export const wordsOfDrawing = (address: string) =>
  address
    .replace(/%([0-7][\da-f])/gi, (_, code: string) =>
      String.fromCharCode(parseInt(code, 16)).padEnd(3, UNSEEN),
    )
    .replace(/^[^<]+|<\W{0,2}style[^<]*(?:<\W{0,3}\[[^<]*)?|<(?!\u2060*!)[^<>]*>/g, (code) =>
      '\n'.padEnd(code.length, UNSEEN),
    );

const ESCAPE = /\\(?:u([\da-f]{4})|x([\da-f]{2})|u\{([\da-f]{1,5})\}|([^]))/gi;

/** A string as a reader would see it, padded so that each character keeps its place. */
export const unescaped = (written: string) =>
  written.replace(ESCAPE, (escape: string, ...groups: (string | undefined)[]) => {
    const [code = groups[1] ?? groups[2], , , letter = ''] = groups;
    const meant = code ? String.fromCodePoint(parseInt(code, 16)) : letter;
    return (/^[bfnrtv]$/.test(letter) ? '\n' : meant).padEnd(escape.length, UNSEEN);
  });
