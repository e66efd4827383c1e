// The renderer reads neither compressed fonts nor coloured ones. So it lays out a dash, one em wide, in
// place of each emoji or CJK character. The character's own shapes are then put where the dash landed.
import { boxOf, charactersOf, needsOtherFont, shapesOf } from './fonts.ts';

const DASH = '—';
/** A dash is known again by its stroke, whose colour counts up from this one. */
const FIRST_KEY = 0x0b1d00;
/** The renderer's time grows with the square of their number in one line. A sheet holds 300. */
const MOST_STAND_INS = 1000;

const TEXT = /<text\b[^>]*(?<!\/)>[^]*?<\/text>/g;
const TAG_OR_WORDS = /<!\[CDATA\[[^]*?\]\]>|<[^>]*>|([^<]+)/g;
const STROKED_PATH = /<path [^>]*\bstroke="#([\da-f]{6})"[^>]*\/>/g;

const LETTERS = {
  moveTo: 'M',
  lineTo: 'L',
  quadraticCurveTo: 'Q',
  bezierCurveTo: 'C',
  closePath: 'Z',
};

/** Draws a character in place of the path of its dash, with the dash's fill and transform. */
function drawnAt(dash: string, character: string): string {
  const corners = /\sd="([^"]*)"/.exec(dash)?.[1]?.match(/-?[\d.]+(e-?\d+)?/g) ?? [];
  // The dash's outline starts at its top left corner, and runs along its top.
  const [x = 0, y = 0, endX = 0, endY = 0] = corners.map(Number);
  const { left, right, top } = boxOf(DASH);
  const [across, down] = [(endX - x) / (right - left), (endY - y) / (right - left)];
  const kept = dash.replace(/\s(id|d|stroke[\w-]*)="[^"]*"|\/>$/g, '');
  return shapesOf(character)
    .map(({ path, colour }) => {
      const outline = path.translate(-left, -top).transform(across, down, down, -across, x, y);
      // fontkit's own SVG has two decimal places, which is too coarse for a drawing in small units.
      const steps = outline.commands.map(({ command, args }) => LETTERS[command] + args.join(' '));
      const painted = colour ? `${kept.replace(/\sfill="[^"]*"/, '')} fill="${colour}"` : kept;
      return `${painted} d="${steps.join('')}"/>`;
    })
    .join('');
}

/** The renderer writes the gradients of a text without ids, in the order of their use. */
function withPaintsNamed(svg: string): string {
  let [defined, used] = [0, 0];
  return svg
    .replaceAll(' id=""', () => ` id="text-paint-${defined++}"`)
    .replaceAll('url(#)', () => `url(#text-paint-${used++})`);
}

/** An SVG that needs no font but the main one. `outlined` turns an SVG's text into paths. */
export function withAllLetters(svg: string, outlined: (svg: string) => string): string {
  const replaced: string[] = [];
  const standIn = (character: string) => {
    if (replaced.length === MOST_STAND_INS || !needsOtherFont(character)) return character;
    const key = (FIRST_KEY + replaced.push(character) - 1).toString(16).padStart(6, '0');
    return `<tspan style="stroke:#${key};stroke-width:1">${DASH}</tspan>`;
  };
  const dashed = svg.replace(TEXT, (text) =>
    text.replace(TAG_OR_WORDS, (part, words?: string) =>
      // Segmenting is slow for a long string, and no picture shows more.
      words && /[^\0-\x7f]/.test(words)
        ? charactersOf(words.slice(0, 5000)).map(standIn).join('') + words.slice(5000)
        : part,
    ),
  );
  if (replaced.length === 0) return svg;
  return withPaintsNamed(outlined(dashed)).replace(STROKED_PATH, (path, key: string) => {
    const character = replaced[parseInt(key, 16) - FIRST_KEY];
    return character ? drawnAt(path, character) : path;
  });
}
