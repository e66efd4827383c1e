import { JSDOM, VirtualConsole, type DOMWindow } from 'jsdom';
import { overLimit } from '../limits.ts';

const LIMITS = { elements: 20_000, depth: 200 };
const CLOSED_IN_HTML = 'g|svg|tspan|div|span|section|ul|ol|table|blockquote|b|i';
/** All but a line break, which models leave open so often that a drawing is then read as HTML. */
const CLOSED_IN_XML = '(?!br\\b)[a-z][\\w:.-]*';

const windowOf = (page: string) => new JSDOM(page, { virtualConsole: new VirtualConsole() }).window;

/** Making a window takes far longer than parsing most outputs, so one lends its parser to them all. */
let lender: DOMWindow | undefined;

/**
 * Parses markup as a browser does: leniently as HTML, and strictly as SVG, where a fault gives a
 * document with only a `parsererror`. No script runs, and nothing is fetched.
 */
export function parseMarkup(
  source: string,
  contentType: 'text/html' | 'image/svg+xml' = 'text/html',
): Document {
  const tags = source.match(/<[a-z]/gi)?.length ?? 0;
  if (tags > LIMITS.elements) throw overLimit(tags, LIMITS.elements, 'elements');
  checkNesting(source, contentType === 'text/html' ? CLOSED_IN_HTML : CLOSED_IN_XML);
  // The lent parser would take the markup inside a `noscript` for plain text.
  if (contentType === 'text/html' && /<noscript/i.test(source)) return windowOf(source).document;
  lender ??= windowOf('');
  return new lender.DOMParser().parseFromString(source, contentType);
}

/** A whole page, with the doctype and the comments that stand outside its root. */
export function htmlOfPage({ childNodes }: Document): string {
  const written = (node: Node) => {
    if (isElement(node)) return node.outerHTML;
    return node.nodeType === node.COMMENT_NODE
      ? `<!--${node.nodeValue}-->`
      : `<!DOCTYPE ${node.nodeName}>`;
  };
  return Array.from(childNodes, written).join('');
}

/** Before parsing, which slows with the square of the depth. Only tags that must be closed count. */
function checkNesting(source: string, names: string): void {
  let [depth, deepest] = [0, 0];
  const nesting = new RegExp(`<(/?)(?:${names})(?=[\\s>])[^<>]*?(/?)>`, 'gi');
  for (const [, closes, isEmpty] of source.matchAll(nesting)) {
    if (!isEmpty) depth = Math.max(0, depth + (closes ? -1 : 1));
    deepest = Math.max(deepest, depth);
  }
  if (deepest > LIMITS.depth) throw overLimit(deepest, LIMITS.depth, 'levels of nesting');
}

/** Every node below this one in order, those in templates too. */
export function nodesIn(root: Node): Node[] {
  const [nodes, waiting]: [Node[], Node[]] = [[], [root]];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    nodes.push(node);
    const parent = node.nodeName === 'TEMPLATE' ? (node as HTMLTemplateElement).content : node;
    for (let child = parent.lastChild; child; child = child.previousSibling) waiting.push(child);
  }
  return nodes;
}

export const isElement = (node: Node): node is Element => node.nodeType === node.ELEMENT_NODE;

/** What a reader sees of it, a run of text at a time. */
export function wordsIn(root: Node): string[] {
  return nodesIn(root).flatMap((node) => {
    const unseen = /^(script|style)$/i.test(node.parentNode?.nodeName ?? '');
    const text = node.nodeType === node.TEXT_NODE && !unseen ? (node.nodeValue ?? '') : '';
    return text.replace(/\s+/g, ' ').trim() || [];
  });
}
