// Finds every address that a page loads, and writes others in their places.
import { withEdits, type Edit } from '../../../shared/outputs/libraries.ts';
import { referencesInCss } from '../markup/css.ts';
import { isElement, nodesIn } from '../markup/document.ts';
import type { Reference, Use } from '../markup/reference.ts';
import { PAGE_ADDRESS } from './hosts.ts';
import { readImportMaps } from './import-maps.ts';
import { referencesInOwnScript, useOf } from './in-scripts.ts';
import type { Needs } from './references.ts';

const CODE_TYPE = /^\s*(|module|(text|application)\/(javascript|ecmascript|babel|jsx))\s*$/i;
const IMPORT_MAP = 'script[type=importmap i]';

/** The attributes that hold one address. The first line that fits an element counts. */
const LOADING: [selector: string, attribute: string, Use][] = [
  ['script', 'src', 'script'],
  ['link[rel~=stylesheet i], link[rel=preload i][as=style i][onload]', 'href', 'sheet'],
  ['iframe, frame, embed', 'src', 'frame'],
  ['object', 'data', 'frame'],
  ['audio, audio source, track', 'src', 'file'],
  ['*', 'src', 'picture'],
  ['video', 'poster', 'picture'],
  ['*', 'background', 'picture'],
  ['image, feImage, use', 'href', 'picture'],
];

const isCode = (script: Element) =>
  CODE_TYPE.test(script.getAttribute('type') ?? '') && !script.hasAttribute('nomodule');

function integrityOf(element: Element): Reference['integrity'] {
  const hashes = element.getAttribute('integrity');
  return hashes
    ? { hashes, isReadable: element.matches('[crossorigin], [type=module]') }
    : undefined;
}

function referencesInAttribute(element: Element, { localName, value }: Attr): Reference[] {
  const whole = { address: value.trim(), start: 0, end: value.length };
  const [, , use] =
    LOADING.find(([selector, name]) => name === localName && element.matches(selector)) ?? [];
  if (use) return whole.address ? [{ ...whole, use, integrity: integrityOf(element) }] : [];
  if (localName === 'srcset') {
    return [...value.matchAll(/([^\s,]\S*[^\s,])(?:,|\s[^,]*|$)/g)].map(
      ({ 1: address = '', index: start }) => {
        return { address, use: 'picture', start, end: start + address.length };
      },
    );
  }
  // A handler's address is most often the picture to show if another fails.
  if (localName.startsWith('on'))
    return referencesInOwnScript(value).map((found) => ({ ...found, isOptional: true }));
  if (localName === 'srcdoc') {
    const address = /<(?:script|link|img)\b[^>]+?(https?:\/\/[^\s"'>]+)/i.exec(value)?.[1];
    return address ? [{ ...whole, address, use: 'frame' }] : [];
  }
  if (/url\(/i.test(value)) return referencesInCss(value);
  const guess =
    /^data-.* https?:\/\/\S+$/.test(`${localName} ${value}`) && useOf(value, `${localName}=`);
  return guess ? [{ ...whole, use: guess }] : [];
}

type Place = { node: Node; references: Reference[] };

/** Each attribute and text that holds addresses, always in the same order. */
function placesIn(document: Document): Place[] {
  const isLive = (element: Element) =>
    !element.closest('noscript') && (element.localName !== 'script' || isCode(element));
  return nodesIn(document)
    .filter(isElement)
    .filter(isLive)
    .flatMap((element) => {
      const places: Place[] = [...element.attributes].map((node) => ({
        node,
        references: referencesInAttribute(element, node),
      }));
      const { localName } = element;
      if (localName === 'style')
        places.push({ node: element, references: referencesInCss(element.textContent) });
      if (localName === 'script' && !element.hasAttribute('src'))
        places.push({ node: element, references: referencesInOwnScript(element.textContent) });
      return places.filter(({ references }) => references.length > 0);
    });
}

/** Those written in the page, even as escapes, and a Latin letter. Every part of a font has spaces. */
function charactersOf(document: Document): number[] {
  const text = document.documentElement.outerHTML;
  const written = [...new Set(`a${text.replace(/\s/g, '')}`)].map(
    (character) => character.codePointAt(0) ?? 0,
  );
  const escapes = [...text.matchAll(/\\(?:u\{([\da-f]+)|u?([\da-f]{4}))/gi)];
  return [
    ...new Set([
      ...written,
      ...escapes.map(([, long, short]) => parseInt(long ?? short ?? '', 16)),
    ]),
  ];
}

export function outsideOf(document: Document) {
  const places = placesIn(document);
  const written = document.querySelector('base[href]')?.getAttribute('href') ?? '';
  const base = URL.parse(written, PAGE_ADDRESS)?.href ?? PAGE_ADDRESS;
  const importMaps = [...document.querySelectorAll(IMPORT_MAP)];
  const needs: Needs = {
    references: places.flatMap(({ references }) => references),
    base,
    importMaps: readImportMaps(
      importMaps.map(({ textContent }) => textContent),
      base,
    ),
    characters: charactersOf(document),
  };

  /** Takes what to write for each of the references, or nothing to leave it as it is. */
  function rewrite(replacements: (string | undefined)[]): void {
    let next = 0;
    for (const { node, references } of places) {
      const edits = references.flatMap(({ start, end }): Edit[] => {
        const text = replacements[next++];
        return text === undefined ? [] : [[start, end, text]];
      });
      node.textContent = withEdits(node.textContent ?? '', edits);
    }
    // Both have done their work: imports are resolved, and files are checked as their CDN sent them.
    for (const map of importMaps) map.remove();
    for (const tag of document.querySelectorAll('[integrity]')) tag.removeAttribute('integrity');
  }
  return { needs, rewrite };
}
