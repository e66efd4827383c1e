import type { Footprint, View } from '../../shared/drawing/framing.ts';
import type { Grid } from '../../shared/voxels/world.ts';

/** One stage of a build. Once the build is complete, `before` is `after`. */
export interface Moment {
  before: Grid;
  after: Grid;
  footprint: Footprint;
}

export interface Size {
  width: number;
  height: number;
}

/** Draws builds on one canvas. */
export interface Painter {
  readonly kind: 'webgl' | 'still';
  readonly canvas: HTMLCanvasElement;
  paint(moment: Moment, size: Size, progress: number, view: View): void;
  dispose(): void;
}

/** Matches the canvas's pixels to its size on screen, up to twice over. */
export function pixelSize(canvas: HTMLCanvasElement): Size {
  const density = Math.min(devicePixelRatio, 2);
  return {
    width: Math.max(1, Math.round(canvas.clientWidth * density)),
    height: Math.max(1, Math.round(canvas.clientHeight * density)),
  };
}
