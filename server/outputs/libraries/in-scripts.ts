// Finds the addresses that a script loads, without running it.
import { Parser, tokTypes, type Token } from 'acorn';
import jsx from 'acorn-jsx';
import { addressesInCss, isFileAddress } from '../markup/css.ts';
import type { Reference, Use } from '../markup/reference.ts';
import { isFetchable, PAGE_ADDRESS } from './hosts.ts';

const JsxParser = Parser.extend(jsx());

const SEEN = /\.(a?png|jpe?g|gif|webp|avif|svg|bmp|mp4|webm|hdr|exr|glb|gltf|obj|fbx|stl)$/i;
const UNSEEN = /\.(mp3|wav|ogg|m4a|\w*json|[ct]sv|wasm|woff2?|[ot]tf)$/i;
const PICTURE_NAME = /(src|image|img|avatar|photo|thumbnail|poster)(url)?["']?\s*[:=]\s*$/i;

/** At the start of a string, or where the CSS or the markup in a string loads something. */
const ADDRESS =
  /(^|url\(\\?["']?|\bsrc=\\?["']?|importScripts\(\\?["'])((?:https?:)?\/\/[\w{}-]+\.[^\s"'`()<>\\]+)/g;

/** What stands between a pair of quotes, or is one piece of a template. */
interface Literal {
  text: string;
  start: number;
  end: number;
  /** The code just before its opening quote. */
  before: string;
  /** Whether the script adds more to its end. */
  continues: boolean;
}

/** As far as the script can be parsed. Imports come first, so even TypeScript's are found. */
function literalsIn(code: string): { literals: Literal[]; selves: Reference[] } {
  const [literals, selves]: [Literal[], Reference[]] = [[], []];
  let previous = 0;
  function onToken({ type, start: from, end: to }: Token): void {
    if (type === tokTypes._import && code.startsWith('import.meta.url', from))
      selves.push({ address: '', use: 'self', start: from, end: from + 'import.meta.url'.length });
    if (type === tokTypes.string || type === tokTypes.template) {
      const [start, end] = type === tokTypes.string ? [from + 1, to - 1] : [from, to];
      const before = code.slice(Math.max(0, previous - 40), previous);
      const continues = /^(\$\{|.\s*\+)/.test(code.slice(end, end + 20));
      literals.push({ text: code.slice(start, end), start, end, before, continues });
    }
    if (type !== tokTypes.backQuote) previous = to;
  }
  try {
    JsxParser.parse(code, {
      ecmaVersion: 'latest',
      allowImportExportEverywhere: true,
      allowAwaitOutsideFunction: true,
      allowReturnOutsideFunction: true,
      onToken,
    });
  } catch {
    // A browser could not run the rest either, or Babel will.
  }
  return { literals, selves };
}

function importIn({ text, start, end, before, continues }: Literal): Reference | undefined {
  if (continues || !/(?<![\w$.])(from|import\s*\(?)$/.test(before)) return undefined;
  return { address: text, use: 'import', start, end, isOptional: before.endsWith('(') };
}

/** What an address is for, judged by its ending and by the code before it. A link is for nothing. */
export function useOf(address: string, before: string, continues = false): Use | undefined {
  const url = URL.parse(address, PAGE_ADDRESS);
  if (!url) return undefined;
  const { pathname, host } = url;
  const isLoaded = /\b(fetch|load|importScripts|loadScript)\($|\bsrc\s*=$/i.test(before);
  const isOurs = isFetchable(url);
  if (isOurs && (continues || /(@.*|\w\/.*\w)\/$/.test(pathname))) return 'family';
  if (/\.m?js$/.test(pathname)) return isOurs || isLoaded ? 'script' : undefined;
  if (/\.css$/.test(pathname) || host === 'fonts.googleapis.com') return 'sheet';
  if (SEEN.test(pathname) || PICTURE_NAME.test(before) || /^url\(/.test(before)) return 'picture';
  if (isOurs && /^(images?\.|picsum|placehold|i\.|ui-avatars)/.test(host)) return 'picture';
  return UNSEEN.test(pathname) || isLoaded ? 'file' : undefined;
}

function addressesIn(literal: Literal): Reference[] {
  const { text, start, before } = literal;
  if (!text.includes('//')) {
    const beside = /\bfetch\($/.test(before) ? [text].filter(isFileAddress) : addressesInCss(text);
    return beside.map((address) => {
      const from = start + text.indexOf(address);
      return { address, use: 'file', start: from, end: from + address.length };
    });
  }
  return [...text.matchAll(ADDRESS)].flatMap(({ 1: lead = '', 2: written = '', index }) => {
    const [from, to] = [index + lead.length, index + lead.length + written.length];
    // Markup that holds a script's tag is a sample to be read, unless it is written into the page.
    const isSample = /<script[^>]*$/.test(text.slice(Math.max(0, index - 200), index));
    if (lead ? isSample && !/write(ln)?\($/.test(before) : to < text.length) return [];
    const address = written.replaceAll('&amp;', '&');
    const continues = to === text.length && literal.continues;
    const use = useOf(address, lead.replace(/\\?["']$/, '') || before, continues);
    return use ? [{ address, use, start: start + from, end: start + to }] : [];
  });
}

export function referencesInOwnScript(code: string): Reference[] {
  if (!/\/\/[\w{}-]+\.|\b(import|fetch|url)\b/.test(code)) return [];
  return literalsIn(code).literals.flatMap((literal) => {
    const imported = importIn(literal);
    return imported ? [{ ...imported, isOptional: false }] : addressesIn(literal);
  });
}

/** A library's other strings are left alone: those that look like addresses are nearly all links. */
export function referencesInLibraryScript(code: string): Reference[] {
  if (!/\bimport\b|\bfrom\s*["']/.test(code)) return [];
  const { literals, selves } = literalsIn(code);
  const loaded = literals.flatMap((literal): Reference | [] => {
    const { text, start, end } = literal;
    const isBeside = /^.\s*,\s*import\.meta\.url/.test(code.slice(end, end + 40));
    if (!isBeside || !/\.\w+$/.test(text)) return importIn(literal) ?? [];
    return { address: text, use: 'file', start, end, isOptional: true };
  });
  return [...loaded, ...selves];
}
