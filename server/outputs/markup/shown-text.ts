import { replaced, UNSEEN, type Span } from '../../../shared/outputs/masking/spans.ts';
import { isElement, nodesIn } from './document.ts';

const INLINE = /^(a|b|i|u|em|strong|span|tspan|textPath|small|mark|code|sub|sup|cite|font)$/;
/** Stands where a tag parts two runs of text. No parsed document can hold it. */
const TAG = '\0';

const isText = (node: Node) =>
  node.nodeType === node.TEXT_NODE || node.nodeType === node.CDATA_SECTION_NODE;

function blockOf(node: Node): Element | null {
  let block = node.parentElement;
  while (block && INLINE.test(block.localName)) block = block.parentElement;
  return block;
}

/** A document's text nodes as one text, since a signature often runs through several. */
export class ShownText {
  /** A tag may stand between two words or inside one. Places are the same in every reading. */
  readonly readings: [string, ...string[]];
  /** A style may also put each run on a line of its own. */
  readonly lines: string;
  private readonly runs: (Span & { node: Node })[] = [];

  constructor(root: Node) {
    let text = '';
    let block: Element | null | undefined;
    for (const node of nodesIn(root)) {
      if (isElement(node) && !INLINE.test(node.localName)) block = undefined;
      if (!isText(node) || /^(script|style)$/.test(node.parentElement?.localName ?? '')) continue;
      const own = blockOf(node);
      text += own === block ? TAG : '\n';
      block = own;
      const value = node.nodeValue ?? '';
      this.runs.push({ node, start: text.length, end: text.length + value.length });
      text += /^(pre|textarea)$/.test(own?.localName ?? '') ? value : value.replace(/\s/g, ' ');
    }
    // A browser shows a run of spaces as one.
    const collapsed = (gap: string) =>
      text.replaceAll(TAG, gap).replace(/ {2,}/g, (spaces) => ' '.padEnd(spaces.length, UNSEEN));
    this.readings = [collapsed(' ')];
    if (/[\p{L}\p{N}-]\0[\p{L}\p{N}-]/u.test(text)) this.readings.push(collapsed(UNSEEN));
    this.lines = text.includes(TAG) ? collapsed('\n') : '';
  }

  /** A name that runs through several nodes leaves its mask in the first. */
  replace(spans: Span[], maskOf: (name: string) => string): void {
    let first = 0;
    for (const { node, start, end } of this.runs) {
      while ((spans[first]?.end ?? Infinity) <= start) first++;
      const own: (Span & { mask: string })[] = [];
      for (let at = first, span = spans[at]; span && span.start < end; span = spans[++at]) {
        const name = () => this.readings[0].slice(span?.start, span?.end).replaceAll(UNSEEN, '');
        own.push({
          start: Math.max(span.start - start, 0),
          end: Math.min(span.end, end) - start,
          mask: span.start >= start ? maskOf(name().trim()) : '',
        });
      }
      if (own.length > 0)
        node.nodeValue = replaced(node.nodeValue ?? '', own, (_, { mask }) => mask);
    }
  }
}
