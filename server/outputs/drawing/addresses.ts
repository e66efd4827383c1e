// A voter's copy keeps only the addresses that lead to a part of itself, or to one of its libraries.
import { MARKS, withEdits, type Edit } from '../../../shared/outputs/libraries.ts';
import { referencesInCss } from '../markup/css.ts';
import { isElement, nodesIn } from '../markup/document.ts';

const ADDRESS_ATTRIBUTES = /^(href|src|poster|background|data)$/;
const NOWHERE = 'data:,';

/** Gives the address to write for an embedded file, or nothing to leave the file out. */
type Embed = (file: Buffer, type: string) => Promise<string | undefined>;

async function closed(address: string, embed: Embed): Promise<string> {
  if (address.replace(MARKS, '') === '' || address.startsWith('#')) return address;
  // `fetch` reads a data address as browsers do, and is given no other.
  const file = /^data:/i.test(address) && (await fetch(address).catch(() => undefined));
  if (!file) return NOWHERE;
  const type = file.headers.get('content-type')?.split(';')[0] ?? '';
  const embedded = await embed(Buffer.from(await file.arrayBuffer()), type);
  return embedded ? embedded + (/#[\w-]+$/.exec(address)?.[0] ?? '') : NOWHERE;
}

async function closeInCss(node: Node, embed: Embed): Promise<void> {
  const css = node.textContent ?? '';
  const edits: Edit[] = [];
  for (const { address, start, end } of referencesInCss(css)) {
    const kept = await closed(address.trim(), embed);
    if (kept !== address) edits.push([start, end, kept.replace(/[ "'()\\]/g, '\\$&')]);
  }
  node.textContent = withEdits(css, edits);
}

export async function closeAddresses(svg: Element, embed: Embed): Promise<void> {
  for (const element of nodesIn(svg).filter(isElement)) {
    if (element.localName === 'style') await closeInCss(element, embed);
    for (const attribute of element.attributes) {
      if (ADDRESS_ATTRIBUTES.test(attribute.localName)) {
        // A link keeps the look of one.
        attribute.value =
          element.localName === 'a' ? '#' : await closed(attribute.value.trim(), embed);
      } else if (/url\(/i.test(attribute.value)) await closeInCss(attribute, embed);
    }
  }
}
