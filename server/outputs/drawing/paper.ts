// A browser has a window to draw in. A voter gets one sheet, of the same shape on every screen.
import type { Size } from '../kind.ts';
import { extentOf } from './sketch.ts';
import { rootStyleOf, sheetsIn } from './styles.ts';

/** For a drawing that takes its size from the window. */
const WINDOW = { width: 800, height: 600 };
/** What reaches further is a ground that is meant to have no end, and a large screen shows it. */
const FURTHEST = 4096;
const SCREEN = { width: 1920, height: 1080 };
const PIXELS_IN = new Map(
  Object.entries({
    ...{ '': 1, px: 1, em: 16, rem: 16, ex: 8, ch: 8 },
    ...{ in: 96, pt: 96 / 72, pc: 16, cm: 96 / 2.54, mm: 96 / 25.4 },
  }),
);

/** Undefined unless the length is a fixed one. */
function pixelsIn(length: string | null): number | undefined {
  const [, number, unit = ''] = /^([\d.]+(?:e\+?\d+)?)([a-z]*)$/i.exec(length?.trim() ?? '') ?? [];
  const pixels = Number(number) * (PIXELS_IN.get(unit.toLowerCase()) ?? NaN);
  return pixels > 0 && Number.isFinite(pixels) ? pixels : undefined;
}

/** Undefined if it has none, or one that a browser would pass over. */
function viewBoxOf(svg: Element): Size | undefined {
  const numbers = (svg.getAttribute('viewBox') ?? '')
    .trim()
    .split(/[\s,]+/)
    .map(Number);
  const [, , width = 0, height = 0] = numbers;
  const isValid = numbers.length === 4 && numbers.every(Number.isFinite) && width > 0 && height > 0;
  return isValid ? { width, height } : undefined;
}

function resize(svg: Element, { width, height }: Size): Element {
  svg.setAttribute('width', String(width));
  svg.setAttribute('height', String(height));
  return svg;
}

/** The smallest window that shows all of it. One that stretches or moves gets a usual one at least. */
async function windowFor(svg: Element, fixed: Partial<Size>): Promise<Size> {
  const extentIn = ({ width, height }: Size) =>
    extentOf(resize(svg, { width: fixed.width ?? width, height: fixed.height ?? height }));
  const [least, usual] = [await extentIn({ width: 1, height: 1 }), await extentIn(WINDOW)];
  const moves =
    svg.querySelector('animate, animateMotion, animateTransform, set') ||
    sheetsIn(svg).some((sheet) => sheet.includes('@keyframes'));
  const sideOf = (side: keyof Size) => {
    const reach = Math.ceil(least?.[side] ?? 0);
    const needed = reach > FURTHEST ? SCREEN[side] : reach;
    const isSettled = !moves && needed > 0 && least?.[side] === usual?.[side];
    return fixed[side] ?? (isSettled ? needed : Math.max(needed, WINDOW[side]));
  };
  return { width: sideOf('width'), height: sideOf('height') };
}

/** Gives a drawing a width and a height in pixels and a viewBox, with which it looks as it did. */
export async function settleSize(svg: Element): Promise<void> {
  const style = rootStyleOf(svg);
  const [width, height] = ['width', 'height'].map((side) =>
    pixelsIn(style.get(side) ?? svg.getAttribute(side)),
  );
  const viewBox = viewBoxOf(svg);
  if (!viewBox) svg.removeAttribute('viewBox');
  const size =
    width && height ? { width, height } : (viewBox ?? (await windowFor(svg, { width, height })));
  resize(svg, size);
  if (!viewBox) svg.setAttribute('viewBox', `0 0 ${size.width} ${size.height}`);
}
