// Reads a drawing as XML, as a browser reads a file, or else as a browser reads one pasted in a page.
import { Refusal } from '../../../shared/platform/errors.ts';
import { badFile } from '../limits.ts';
import { parseMarkup } from '../markup/document.ts';

export const SVG = 'http://www.w3.org/2000/svg';

/** As much again as the largest drawing. A few lines of entities can stand for gigabytes. */
const MOST_FROM_ENTITIES = 4 * 2 ** 20;
const DEEPEST_ENTITY = 20;
const DOCTYPE = /<!DOCTYPE[^[>]{0,500}\[([^]*?)(?:\]\s*>|$)/;
const DECLARATION = /<!ENTITY\s+([\w.:-]+)\s+(?:"([^"]*)"|'([^']*)')/g;
const REFERENCE = /<!\[CDATA\[[^]*?(?:\]\]>|$)|<!--[^]*?(?:-->|$)|&([\w.:-]+);/g;

/** The parser would put an entity's markup in as text, and sets no limit. */
function withEntitiesExpanded(source: string): string {
  const declarations = [...(DOCTYPE.exec(source)?.[1] ?? '').matchAll(DECLARATION)];
  // The first declaration of a name is the one that counts.
  const values = new Map(
    declarations.reverse().map(([, name, one, other]) => [name, one ?? other]),
  );
  let room = MOST_FROM_ENTITIES;
  const expand = (text: string, depth: number): string =>
    text.replace(REFERENCE, (reference, name?: string) => {
      const value = values.get(name);
      if (value === undefined) return reference;
      room -= value.length + 1;
      if (room < 0 || depth > DEEPEST_ENTITY) {
        const limits = `4 MB, or are nested over ${DEEPEST_ENTITY} deep`;
        throw new Refusal('too-large', `has entities that stand for over ${limits}`);
      }
      const quoted = value.replaceAll('"', '&quot;').replaceAll("'", '&apos;');
      return expand(value.includes('<') ? value : quoted, depth + 1);
    });
  return expand(source.replace(DOCTYPE, ''), 1);
}

const asXml = (source: string): Element | undefined =>
  parseMarkup(source.trimStart(), 'image/svg+xml').getElementsByTagNameNS(SVG, 'svg')[0];

/** The HTML parser ends a drawing at any of these tags, unless it is within a foreignObject. */
const ENDING_TAG = new RegExp(
  '<foreignObject(?:[^<>]*/>|[^]*?(?:</foreignObject|$))|<(/?)(?:(br|embed|hr|img|meta)|' +
    'b|big|blockquote|body|center|code|d[dlt]|div|em|font|h[1-6]|head|i|li|listing|menu|nobr|ol|' +
    'p|pre|ruby|s|small|span|strike|strong|su[bp]|table|tt|ul?|var)(?=[\\s/>])([^<>]*)>',
  'gi',
);

function asHtml(source: string): Element | null {
  const mended = source.replace(
    ENDING_TAG,
    (tag, closes?: string, isEmpty?: string, rest?: string) => {
      if (closes === undefined) return tag;
      return isEmpty ? ' ' : `<${closes}tspan${rest}>`;
    },
  );
  return parseMarkup(mended).querySelector('svg');
}

/** A style sheet that a link or an instruction names becomes an `@import`, so all are in one form. */
function importLinkedSheets(svg: Element): void {
  const { ownerDocument } = svg;
  const importing = (address: string) =>
    Object.assign(ownerDocument.createElementNS(SVG, 'style'), {
      textContent: `@import ${JSON.stringify(address)};`,
    });
  for (const link of svg.querySelectorAll('link[rel~=stylesheet][href]'))
    link.replaceWith(importing(link.getAttribute('href') ?? ''));
  for (const { nodeName, nodeValue } of ownerDocument.childNodes) {
    const [, , address] = /href=(["'])(.*?)\1/.exec(nodeValue ?? '') ?? [];
    if (nodeName === 'xml-stylesheet' && address)
      svg.prepend(importing(address.replaceAll('&amp;', '&')));
  }
}

export function findDrawing(source: string): Element | null {
  const expanded = withEntitiesExpanded(source);
  return asXml(expanded) ?? asHtml(expanded);
}

export function readDrawing(source: string): Element {
  const svg = findDrawing(source);
  if (!svg) throw badFile('is not an SVG drawing');
  importLinkedSheets(svg);
  return svg;
}
