// Takes out of a drawing or a page whatever could tell of its maker, and leaves it working.
import { openImage } from '../image/decoding.ts';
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
}

/** Writes each embedded picture anew, since a generator signs its pictures' metadata. */
export async function withBarePictures(markup: string): Promise<string> {
  const parts = markup.split(EMBEDDED);
  for (const [at, part] of parts.entries()) {
    if (at % 2 === 0 || !/^data:image\/(?!svg)/i.test(part)) continue;
    try {
      const { open, extension } = await openImage(Buffer.from(part.split(',')[1] ?? '', 'base64'));
      const format = extension === 'jpg' ? 'jpeg' : extension === 'gif' ? 'gif' : 'png';
      const picture = open(format === 'gif').toFormat(
        format,
        format === 'jpeg' ? { quality: 92 } : {},
      );
      parts[at] = `data:image/${format};base64,${(await picture.toBuffer()).toString('base64')}`;
    } catch {
      // A browser would not have shown this picture either.
      parts[at] = 'data:,';
    }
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
