// Builds a drawing anew from what browsers draw with, so that what runs or only describes is left behind.
import { lexer } from 'css-tree';
import { find, html, svg } from 'property-information';
import { svgTagNames } from 'svg-tag-names';
import { isElement } from '../markup/document.ts';
import { SVG } from './reading.ts';
import { sheetsIn } from './styles.ts';

const XHTML = 'http://www.w3.org/1999/xhtml';
const MATHML = 'http://www.w3.org/1998/Math/MathML';
const PREFIXES = new Map([
  ['http://www.w3.org/1999/xlink', 'xlink:'],
  ['http://www.w3.org/XML/1998/namespace', 'xml:'],
]);

/** By their names in lower case, which is how the HTML parser gives those that it does not know. */
const SVG_NAMES = new Map(svgTagNames.map((name) => [name.toLowerCase(), name]));
const PLAIN_NAME = /^[a-z][\w-]*$/i;
const ELEMENTS_LEFT_OUT =
  /^(script|noscript|template|handler|listener|i?frame|frameset|object|embed|link|base|meta|title|desc|metadata|annotation(-xml)?)$/i;
const ATTRIBUTES_LEFT_OUT =
  /^(on.*|xmlns|xml:base|xlink:(?!href).*|autofocus|(form)?action|ping|srcset|cite|is)$/i;
/** They draw nothing, and editors sign or keep their own source in them. */
const DESCRIBING =
  /^(data|aria|role$|content$|about$|property$|resource$|typeof$|version$|title$)/i;
const EDITORS_STYLE = /-inkscape-[^;]*;?/g;
/** XML cannot hold these, though HTML can. */
const NOT_XML = /[^\t\n\r -\ud7ff\ue000-\ufffd\u{10000}-\u{10ffff}]/gu;

/** Undefined for an element that the copy leaves out, with all that it holds. */
function nameInCopy(element: Element): string | undefined {
  const { namespaceURI, localName } = element;
  // An editor hides its own data behind an extension that no browser has.
  const extension = element.getAttribute('requiredExtensions') ?? XHTML;
  if (![XHTML, MATHML].includes(extension) || !PLAIN_NAME.test(localName)) return undefined;
  if (ELEMENTS_LEFT_OUT.test(localName) || animatesCode(element)) return undefined;
  if (namespaceURI === XHTML || namespaceURI === MATHML) return localName;
  if (namespaceURI !== SVG) return undefined;
  const name = SVG_NAMES.get(localName.toLowerCase());
  const caseCounts = element.ownerDocument.contentType !== 'text/html';
  return caseCounts && name !== localName ? undefined : name;
}

/** An animation can set any attribute, a link or a handler too. */
function animatesCode(element: Element): boolean {
  const target = element.getAttribute('attributeName')?.trim() ?? '';
  if (!/href/i.test(target)) return ATTRIBUTES_LEFT_OUT.test(target);
  return ['from', 'to', 'by', 'values']
    .flatMap((name) => element.getAttribute(name)?.split(';') ?? [])
    .some((value) => /^\s*[^#\s]/.test(value));
}

function isKept(name: string, { namespaceURI }: Element, styled: Set<string>): boolean {
  if (ATTRIBUTES_LEFT_OUT.test(name) || !PLAIN_NAME.test(name.replace(/^(xml|xlink):/, '')))
    return false;
  if (styled.has(name)) return true;
  if (DESCRIBING.test(name)) return false;
  if (namespaceURI === SVG) return find(svg, name).defined || !!lexer.getProperty(name);
  return namespaceURI === MATHML || find(html, name).defined;
}

export function bareCopyOf(drawing: Element): Element {
  const document = drawing.ownerDocument.implementation.createDocument(null, null);
  const sheets = sheetsIn(drawing).join('');
  const styled = new Set(sheets.match(/(?<=(?:\[|attr\() ?)[\w-]+/g));
  const countsChildren = /-child|[+~]/.test(sheets);

  function copy(element: Element, name: string): Element {
    const made = document.createElementNS(element.namespaceURI, name);
    for (const { namespaceURI, localName, value } of element.attributes) {
      const prefix = namespaceURI ? PREFIXES.get(namespaceURI) : '';
      if (prefix === undefined || !isKept(prefix + localName, element, styled)) continue;
      if (localName.includes(':')) continue;
      const kept = localName === 'style' ? value.replace(EDITORS_STYLE, '') : value;
      made.setAttributeNS(namespaceURI, prefix + localName, kept.replace(NOT_XML, ''));
    }
    for (let child = element.firstChild; child; child = child.nextSibling) {
      if (isElement(child)) {
        const childName = nameInCopy(child);
        if (childName) made.append(copy(child, childName));
        // `:nth-child` counts what is left out too, so something unseen keeps its place.
        else if (countsChildren) made.append(document.createElementNS(SVG, 'desc'));
      } else if (
        child.nodeType === child.TEXT_NODE ||
        child.nodeType === child.CDATA_SECTION_NODE
      ) {
        made.append(child.nodeValue?.replace(NOT_XML, '') ?? '');
      }
    }
    return made;
  }

  const root = document.appendChild(copy(drawing, 'svg'));
  // Text that a comment had split is masked as the one word that a reader sees.
  root.normalize();
  return root;
}
