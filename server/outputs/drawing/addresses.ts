// Every address in a drawing. A voter's copy keeps only those that lead to a part of itself.
import { string, tokenize, tokenTypes, url } from 'css-tree';
import { isElement, nodesIn } from '../markup/document.ts';

const ADDRESS_ATTRIBUTES = /^(href|src|poster|background|data)$/;
/** Elements whose address a browser loads and then draws or runs. */
const LOADING = /^(image|feImage|use|img|video|source|input|script|link|iframe|object|embed)$/i;
const NOWHERE = 'data:,';
/** No browser could load these for a voter either, so their lack is the drawing's own. */
const MADE_UP =
  /^(?!https?:)[a-z]+:|^(https?:)?\/\/([^/?#]*\.)?(example(\.(com|net|org))?|invalid|test|localhost|127\.0\.0\.1)([:/?#]|$)/i;
/** A bare word, as in `url(sky)`, is an id that lacks its #. */
const FILE = /^(?!#).*(\/|\.[a-z])/i;
/** The address in an `@namespace` rule is only a name. */
const NAMESPACE = /^(url\(|["'])http:\/\/www\.w3\.org\/\d{4}\/(svg|xlink|xhtml)\W$/;
const FONT = /\.(woff2?|[ot]tf|eot)($|[?#])|^(https?:)?\/\/(fonts\.|use\.typekit\.)/i;

/** A piece of a drawing that holds one address, or CSS with any number. */
interface Holder {
  node: Node;
  isCss: boolean;
  element: Element;
}

function holdersIn(svg: Element): Holder[] {
  return nodesIn(svg)
    .filter(isElement)
    .flatMap((element) => [
      ...(element.localName === 'style' ? [{ node: element, isCss: true, element }] : []),
      ...[...element.attributes].flatMap((node) => {
        const isCss = !ADDRESS_ATTRIBUTES.test(node.localName);
        return isCss && !/url\(/i.test(node.value) ? [] : [{ node, isCss, element }];
      }),
    ]);
}

/** Each address with its place in the text, and a way to write another there. */
function placesIn({ node, isCss }: Holder) {
  const text = node.textContent ?? '';
  if (!isCss) return [{ start: 0, end: text.length, address: text.trim(), write: String }];
  const places: { start: number; end: number; address: string; write: (to: string) => string }[] =
    [];
  let previous = '';
  tokenize(text, (type, start, end) => {
    const token = text.slice(start, end);
    const isQuoted = type === tokenTypes.String && /^(url\(|@import)$/i.test(previous);
    const form = type === tokenTypes.Url ? url : isQuoted && string;
    if (form && !NAMESPACE.test(token))
      places.push({
        start,
        end,
        address: form.decode(token).trim(),
        write: (to) => form.encode(to),
      });
    if (type !== tokenTypes.WhiteSpace) previous = token;
  });
  return places;
}

/** The files outside a drawing that a browser would load for it. */
export function outsideFilesOf(svg: Element): { fonts: string[]; others: string[] } {
  const addresses = holdersIn(svg)
    .filter(({ isCss, element }) => isCss || LOADING.test(element.localName))
    .flatMap(placesIn)
    .map(({ address }) => address)
    .filter((address) => !MADE_UP.test(address) && FILE.test(address));
  return {
    fonts: addresses.filter((address) => FONT.test(address)),
    others: addresses.filter((address) => !FONT.test(address)),
  };
}

/** Cuts every address that leads outside, and writes each embedded file as `embed` gives it. */
export async function closeAddresses(
  svg: Element,
  embed: (file: Buffer, type: string) => Promise<string | undefined>,
): Promise<void> {
  async function closed(address: string, { element, isCss }: Holder): Promise<string> {
    if (address === '' || address.startsWith('#')) return address;
    // A link keeps the look of one.
    if (element.localName === 'a' && !isCss) return '#';
    // `fetch` reads a data address as browsers do, and is given no other.
    const file = /^data:/i.test(address) && (await fetch(address).catch(() => undefined));
    if (!file) return NOWHERE;
    const type = file.headers.get('content-type')?.split(';')[0] ?? '';
    const embedded = await embed(Buffer.from(await file.arrayBuffer()), type);
    return embedded ? embedded + (/#[\w-]+$/.exec(address)?.[0] ?? '') : NOWHERE;
  }

  for (const holder of holdersIn(svg)) {
    const text = holder.node.textContent ?? '';
    let [written, from] = ['', 0];
    for (const { start, end, address, write } of placesIn(holder)) {
      const kept = await closed(address, holder);
      if (kept === address) continue;
      written += text.slice(from, start) + write(kept);
      from = end;
    }
    if (from > 0) holder.node.textContent = written + text.slice(from);
  }
}
