// Style sheets, split into tokens as a browser splits them.
import { string, tokenize, tokenTypes, url } from 'css-tree';
import type { Reference } from './reference.ts';

export function withoutComments(sheet: string): string {
  let [kept, from] = ['', 0];
  tokenize(sheet, (type, start, end) => {
    if (type !== tokenTypes.Comment) return;
    kept += sheet.slice(from, start);
    from = end;
  });
  return kept + sheet.slice(from);
}

/** A browser loads the first of a font's files that it can read, if the page has a use for it. */
function fontIn(face: string, files: Reference[]): Reference[] {
  const listed = /unicode-range\s*:([^;}]*)/i.exec(face)?.[1] ?? 'U+0-10FFFF';
  const ranges = [...listed.matchAll(/u\+([\da-f?]+)(?:-([\da-f]+))?/gi)].map(
    ([, first = '', last = first]): [number, number] => [
      parseInt(first.replaceAll('?', '0'), 16),
      parseInt(last.replaceAll('?', 'f'), 16),
    ],
  );
  const font = files.find(({ address }) => !/\.(eot|svg)($|[?#])/i.test(address));
  return files.map((file) => ({ ...file, use: 'font', ranges: file === font ? ranges : [] }));
}

/** What a browser would load for a style sheet. Each place lies within its quotes or brackets. */
export function referencesInCss(sheet: string): Reference[] {
  const references: Reference[] = [];
  let previous = '';
  let rule = { name: '', start: 0, referencesBefore: 0 };
  tokenize(sheet, (type, start, end) => {
    const token = sheet.slice(start, end);
    const use = rule.name === '@import' ? 'sheet' : 'picture';
    const isQuoted = type === tokenTypes.String && /^(url\(|@import)$/i.test(previous);
    if (rule.name !== '@namespace' && (isQuoted || type === tokenTypes.Url)) {
      const [address, opening] = isQuoted ? [string.decode(token), 1] : [url.decode(token), 4];
      references.push({ address, use, start: start + opening, end: end - 1 });
    }
    if (type === tokenTypes.AtKeyword)
      rule = { name: token.toLowerCase(), start, referencesBefore: references.length };
    else if (rule.name !== '@font-face') rule.name = /^[;{]$/.test(token) ? '' : rule.name;
    else if (token === '}') {
      const files = references.splice(rule.referencesBefore);
      references.push(...fontIn(sheet.slice(rule.start, end), files));
      rule.name = '';
    }
    if (type !== tokenTypes.WhiteSpace) previous = token;
  });
  return references;
}

export const addressesInCss = (sheet: string) =>
  referencesInCss(sheet)
    .map(({ address }) => address)
    .filter(isFileAddress);

/** On another site, or beside the output. Embedded data, a `#fragment` and a package's name are not. */
export const isFileAddress = (address: string) =>
  /^(https?:)?\/\/|^[\w./-]+\.[a-z]\w{1,4}($|[?#])/.test(address);
