// The server's own picture of a drawing, for measures and previews. Its renderer knows less than a
// browser, and ends its whole process at some good drawings, so each answer here may be undefined.
import { find, generate, lexer, parse } from 'css-tree';
import { Thread, ThreadFailure } from '../../platform/thread.ts';
import type { Size } from '../kind.ts';
import { wordsIn } from '../markup/document.ts';
import { SVG } from './reading.ts';
import type { Sketcher } from './sketch-thread.ts';
import { rootStyleOf } from './styles.ts';

const sketcher = new Thread<Sketcher>('server/outputs/drawing/sketch-thread', {
  work: 'Sketching a drawing',
  seconds: 15,
  heapMb: 256,
  ownProcess: true,
});

/** Each of these makes a layer, and a layer far outside the picture is what ends the renderer. */
const LAYERING = /(?<![\w-])(opacity|filter|mask|clip-path|mix-blend-mode|isolation)(?=\s*[=:])/g;
const VARIABLE = /var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\([^()]*\))*))?\)/g;

/** The renderer draws no HTML, so a line of its words stands in its box. */
function withoutHtml(svg: Element): Element {
  if (!svg.querySelector('foreignObject')) return svg;
  const plain = svg.cloneNode(true) as Element;
  for (const foreign of plain.querySelectorAll('foreignObject')) {
    const box = plain.ownerDocument.createElementNS(SVG, 'svg');
    for (const attribute of foreign.attributes) box.setAttributeNode(attribute.cloneNode() as Attr);
    box.innerHTML = '<rect width="100%" height="100%" fill-opacity="0"/><text y="1em"/>';
    box.lastElementChild?.append(wordsIn(foreign).join(' '));
    foreign.replaceWith(box);
  }
  return plain;
}

async function sketched<Result>(
  svg: Element,
  ask: (markup: string, ground: string) => Promise<Result>,
): Promise<Result | undefined> {
  const written = withoutHtml(svg).outerHTML;
  // The renderer knows no CSS variables either, and would paint each one black.
  const declared = written.matchAll(/(?<![\w-])(--[\w-]+)\s*:([^;}"<&]{1,200})/g);
  const values = new Map([...declared].map(([, name, value]) => [name, value]));
  const resolved = (text: string) =>
    text.replace(VARIABLE, (_, name: string, usual = '') =>
      String(values.get(name) ?? usual).trim(),
    );
  const style = rootStyleOf(svg);
  const background = resolved(style.get('background-color') ?? style.get('background') ?? '');
  const markup = resolved(written);
  for (const attempt of [
    () => ask(markup, colourIn(background) ?? 'white'),
    () => ask(markup.replace(LAYERING, 'no-$1'), 'white'),
  ]) {
    try {
      return await attempt();
    } catch (error) {
      if (!(error instanceof ThreadFailure)) throw error;
    }
  }
  return undefined;
}

/** A background's first colour, unless it lets the paper through. */
function colourIn(background: string): string | undefined {
  const value = parse(`background: ${background}`, { context: 'declaration' });
  const colour = find(value, (node) => !lexer.matchType('color', node).error);
  const written = colour ? generate(colour) : '';
  return /^(#(\w{3}){1,2}$|(rgb|hsl)\(|(?!transparent)[a-z]+$)/i.test(written)
    ? written
    : undefined;
}

export const extentOf = (svg: Element) =>
  sketched(svg, (markup) => sketcher.call('extent', markup));

export const colourfulnessOf = (svg: Element) =>
  sketched(svg, (markup, ground) => sketcher.call('colourfulness', markup, ground));

export const pngOf = (svg: Element, size: Size) =>
  sketched(svg, (markup, ground) => sketcher.call('png', markup, ground, size));
