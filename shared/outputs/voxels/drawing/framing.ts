import { blocksOf, boundsOf, mapPoint, type Grid, type Point } from '../world.ts';

/** Vertical, in radians. */
export const FIELD_OF_VIEW = 0.46;
const MARGIN = 1.03;
const RING_POINTS = 24;

export interface View {
  /** Around the vertical, from +z towards +x. */
  yaw: number;
  pitch: number;
  zoom: number;
}

export const STARTING_VIEW: View = { yaw: 0.5, pitch: 0.38, zoom: 1 };

/** The space that a build sweeps as it turns: a radius per layer, from the plinth's upwards. */
export interface Footprint {
  centerX: number;
  centerZ: number;
  radii: number[];
}

export function footprintOf(grid: Grid): Footprint {
  const points = blocksOf(grid).map(({ at }) => at);
  const { low, high } = boundsOf(points.length > 0 ? points : [[0, 0, 0]]);
  const [centerX, , centerZ] = mapPoint((axis) => (low[axis] + high[axis]) / 2);
  const radii = Array<number>(high[1] + 2).fill(0);
  for (const at of points) {
    const radius = Math.hypot(at[0] - centerX, at[2] - centerZ) + 0.7;
    radii[at[1] + 1] = Math.max(radii[at[1] + 1] ?? 0, radius);
  }
  radii[0] = Math.max(radii[1] ?? 0, Math.max(...radii) * 0.8, 3) + 1.2;
  return { centerX, centerZ, radii };
}

interface Camera {
  position: Point;
  right: Point;
  up: Point;
  /** From the build towards the camera. */
  back: Point;
}

/** The nearest camera that holds the whole build at every yaw, so orbiting never makes it jump. */
export function frame({ centerX, centerZ, radii }: Footprint, view: View, aspect: number): Camera {
  const [sinYaw, cosYaw] = [Math.sin(view.yaw), Math.cos(view.yaw)];
  const [sinPitch, cosPitch] = [Math.sin(view.pitch), Math.cos(view.pitch)];
  const right: Point = [cosYaw, 0, -sinYaw];
  const up: Point = [-sinYaw * sinPitch, cosPitch, -cosYaw * sinPitch];
  const back: Point = [sinYaw * cosPitch, sinPitch, cosYaw * cosPitch];

  // How far back the camera must be for the top, the bottom and the sides to stay in the picture.
  const slope = Math.tan(FIELD_OF_VIEW / 2) / MARGIN;
  let [top, bottom, sides] = [-Infinity, -Infinity, -Infinity];
  radii.forEach((radius, layer) => {
    for (let point = 0; point < RING_POINTS && radius > 0; point++) {
      const angle = (2 * Math.PI * point) / RING_POINTS;
      const nearer = radius * Math.cos(angle);
      const height = (layer - 1) * cosPitch - nearer * sinPitch;
      const depth = (layer - 1) * sinPitch + nearer * cosPitch;
      top = Math.max(top, depth + (height + 0.7) / slope);
      bottom = Math.max(bottom, depth - (height - 0.7) / slope);
      sides = Math.max(sides, depth + (radius * Math.sin(angle)) / (slope * aspect));
    }
  });
  const distance = Math.max((top + bottom) / 2, sides) / view.zoom;
  const lift = ((top - bottom) * slope) / 2;
  const center: Point = [centerX, 0, centerZ];
  const position = mapPoint((axis) => center[axis] + up[axis] * lift + back[axis] * distance);
  return { position, right, up, back };
}
