import { threadOf } from '../../platform/thread.ts';
import { colourfulness } from '../colourfulness.ts';
import type { Size } from '../kind.ts';
import { renderer, renderWithin } from '../rendering.ts';

const SAMPLE = { width: 64, height: 64 };

const sketcher = {
  png: (svg: string, ground: string, size: Size) => renderWithin(svg, size, ground).asPng(),
  colourfulness: (svg: string, ground: string) =>
    colourfulness(renderWithin(svg, SAMPLE, ground).pixels, 4),
  /** How far right and down it draws, with as much room again as it leaves on the other side. */
  extent(svg: string): Size | undefined {
    const box = renderer(svg).getBBox();
    const reach = (from: number, length: number) =>
      from + length + Math.min(Math.max(from, 0), length);
    return box && { width: reach(box.x, box.width), height: reach(box.y, box.height) };
  },
};

export type Sketcher = typeof sketcher;
export default threadOf(sketcher);
