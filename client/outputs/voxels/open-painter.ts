import { STARTING_VIEW } from '../../../shared/outputs/voxels/drawing/framing.ts';
import type { Painter, PainterNews } from './painter.ts';
import { StillPainter } from './still-painter.ts';
import { WebGlPainter } from './webgl-painter.ts';

/** One for each build of a fight. */
const MOST_SPARES = 2;

const NO_BLOCKS = new Int32Array();
/** A graphics driver finishes compiling a shader at its first use, so a spare draws this once. */
const BARE_PLINTH = {
  before: NO_BLOCKS,
  after: NO_BLOCKS,
  footprint: { centerX: 0, centerZ: 0, radii: [2] },
};

/** Painters that were started ahead, and that no view has taken yet. */
const spares = new Set<WebGlPainter>();

function startPainter(): WebGlPainter | undefined {
  try {
    return new WebGlPainter(document.createElement('canvas'));
  } catch {
    return undefined;
  }
}

/** Starting WebGL takes a phone about as long as fetching a fight, so the two are done at once. */
export function startPaintersAhead(): void {
  while (spares.size < MOST_SPARES) {
    const spare = startPainter();
    if (!spare) return;
    const rehearse = () => spare.paint(BARE_PLINTH, { width: 1, height: 1 }, 1, STARTING_VIEW);
    spare.news = { repaint: rehearse, lost: () => spares.delete(spare) && spare.dispose() };
    rehearse();
    spares.add(spare);
  }
}

/** A painter on a canvas of its own: WebGL where there is any, and still pictures elsewhere. */
export function openPainter(news: PainterNews): Painter {
  const [painter = startPainter()] = spares;
  if (!painter) return new StillPainter(document.createElement('canvas'));
  spares.delete(painter);
  return Object.assign(painter, { news });
}
