// Takes out of a drawing or a page whatever could tell of its maker, and leaves it working.
import { MASK } from '../../../shared/outputs/masking/spans.ts';
import { barePicture } from './pictures.ts';
import { CodeMask, readAttribute } from './code-mask.ts';
import { withoutComments } from './css.ts';
import { isElement, nodesIn } from './document.ts';
import { readStyles } from './pieces.ts';

export { CodeMask };

/** A base64 data address. It is one captured group, so that `split` keeps it at the odd places. */
const EMBEDDED = /(data:[\w/+.;=-]*;base64,[\w+/=\s]*[\w+/=])/;

/** Removes comments and masks names everywhere but in scripts, which are left to the caller. */
export function blindMarkup(root: Node, mask: CodeMask): void {
  for (const node of nodesIn(root)) {
    const { nodeType } = node;
    if (nodeType === node.COMMENT_NODE || nodeType === node.PROCESSING_INSTRUCTION_NODE)
      node.parentNode?.removeChild(node);
    if (!isElement(node)) continue;
    for (const attribute of node.attributes) {
      const blind = mask.apply(readAttribute(attribute));
      if (blind !== attribute.value) attribute.value = blind;
    }
    if (node.localName === 'style')
      node.textContent = mask.apply(readStyles(withoutComments(node.textContent)));
  }
  mask.maskShownText(root);
  for (const link of nodesIn(root).filter(isElement))
    if (link.localName === 'a' && tellsOfMaker(link, mask)) link.setAttribute('href', '#');
}

/** A browser shows where a link leads, though the sandbox lets nobody follow it. */
function tellsOfMaker(link: Element, { names }: CodeMask): boolean {
  const address = link.getAttribute('href') ?? '';
  if (!/^\s*(https?:|mailto:|\/\/)/i.test(address)) return false;
  return link.textContent.includes(MASK) || names.find(address, { as: 'label' }).length > 0;
}

export async function withBarePictures(markup: string): Promise<string> {
  const parts = markup.split(EMBEDDED);
  for (const [at, part] of parts.entries()) {
    if (at % 2 === 0 || !/^data:image\/(?!svg)/i.test(part)) continue;
    parts[at] = await barePicture(Buffer.from(part.split(',')[1] ?? '', 'base64'));
  }
  return parts.join('');
}

export function outsideWarning(addresses: string[], loss: string): string[] {
  const nameOf = (address: string) =>
    address.replace(/^(?:\w+:)?\/\/([^/?#]+)[^]*/, 'files from $1');
  const names = [...new Set(addresses.map((address) => nameOf(address.trim()).slice(0, 60)))];
  const more = names.length > 3 ? ' and more' : '';
  return names.length > 0 ? [`needs ${names.slice(0, 3).join(', ')}${more}, ${loss}`] : [];
}
