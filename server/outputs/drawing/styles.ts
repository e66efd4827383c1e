import { generate, parse, type CssNode } from 'css-tree';
import { withoutComments } from '../markup/css.ts';

export const sheetsIn = (svg: Element) =>
  [...svg.getElementsByTagNameNS('*', 'style')].map((style) => withoutComments(style.textContent));

const childrenOf = (node: CssNode) => ('children' in node ? (node.children?.toArray() ?? []) : []);

function matches(svg: Element, selector: CssNode): boolean {
  try {
    return svg.matches(generate(selector));
  } catch {
    // A browser passes over a rule that it cannot read.
    return false;
  }
}

/** What its style sheets and its `style` say of the outermost element. The last word counts. */
export function rootStyleOf(svg: Element): Map<string, string> {
  const unparsed = { parseValue: false, parseRulePrelude: false };
  const blocks = sheetsIn(svg)
    .flatMap((sheet) => childrenOf(parse(sheet, unparsed)))
    .flatMap((rule) => (rule.type === 'Rule' && matches(svg, rule.prelude) ? rule.block : []));
  const own = parse(svg.getAttribute('style') ?? '', { ...unparsed, context: 'declarationList' });
  return new Map(
    [...blocks, own]
      .flatMap(childrenOf)
      .filter((node) => node.type === 'Declaration')
      .map(({ property, value }) => [property.toLowerCase(), generate(value).trim()]),
  );
}
