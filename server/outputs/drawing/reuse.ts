import { unescape } from 'node:querystring';
import { overLimit } from '../limits.ts';
import { isElement, nodesIn } from '../markup/document.ts';

const MOST_DRAWN = 500_000;
const LONGEST_CHAIN = 1000;

/** A browser builds a copy for each `use`, so thirty lines that each double the last would freeze it. */
export function checkReuse(svg: Element): void {
  const elements = nodesIn(svg).filter(isElement);
  // Of several elements with one id, a browser takes the first.
  const targets = new Map(elements.toReversed().map((element) => [`#${element.id}`, element]));
  const sizes = new Map<Element, number>();

  function sizeOf(element: Element | undefined, depth: number): number {
    if (!element) return 0;
    if (depth > LONGEST_CHAIN) throw overLimit(depth, LONGEST_CHAIN, 'levels of reuse');
    const known = sizes.get(element);
    if (known !== undefined) return known;
    // An element that uses itself draws nothing more.
    sizes.set(element, 0);
    let size = 1;
    for (const { localName, value } of element.localName === 'use' ? element.attributes : [])
      if (localName === 'href') size += sizeOf(targets.get(unescape(value.trim())), depth + 1);
    for (let child = element.firstElementChild; child; child = child.nextElementSibling)
      size += sizeOf(child, depth + 1);
    if (size > MOST_DRAWN) throw overLimit(size, MOST_DRAWN, 'or more elements as drawn');
    sizes.set(element, size);
    return size;
  }
  sizeOf(svg, 0);
}
