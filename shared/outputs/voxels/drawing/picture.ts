import { colorText, mapPoint, type Grid, type Point } from '../world.ts';
import { stageFaces, type Face } from './faces.ts';
import {
  footprintOf,
  STARTING_VIEW,
  FIELD_OF_VIEW,
  frame,
  type Footprint,
  type View,
} from './framing.ts';
import { SKY_COLOR, SUN_COLOR } from './lighting.ts';
import { channelsOf } from './palette.ts';

interface Polygon {
  fill: string;
  points: [x: number, y: number][];
}

const dot = (first: Point, second: Point) =>
  first[0] * second[0] + first[1] * second[1] + first[2] * second[2];

function shade({ color, after }: Face): string {
  const sky = after.reduce((sum, light) => sum + light.sky, 0) / after.length;
  const sun = after.reduce((sum, light) => sum + light.sun, 0) / after.length;
  const [red, green, blue] = mapPoint((channel) => {
    const paint = channelsOf(color)[channel];
    return Math.min(255, Math.round(paint * (sky * SKY_COLOR[channel] + sun * SUN_COLOR[channel])));
  });
  return colorText((red << 16) | (green << 8) | blue);
}

/** A build as flat polygons to paint in order, for wherever there is no WebGL. */
export function picture(
  grid: Grid,
  footprint: Footprint,
  view: View,
  { width, height }: { width: number; height: number },
): Polygon[] {
  const { position, right, up, back } = frame(footprint, view, width / height);
  const fromCamera = (at: Point) => mapPoint((axis) => at[axis] - position[axis]);
  const scale = height / 2 / Math.tan(FIELD_OF_VIEW / 2);

  return stageFaces(grid, grid, footprint)
    .filter(({ block, side }) => dot(fromCamera(block), side.normal) < -0.5)
    .map((face) => ({ face, distance: Math.hypot(...fromCamera(face.block)) }))
    .sort((first, second) => second.distance - first.distance)
    .map(({ face }) => ({
      fill: shade(face),
      points: face.side.corners.map(({ fromCenter }) => {
        const ray = fromCamera(mapPoint((axis) => face.block[axis] + fromCenter[axis]));
        const size = scale / -dot(ray, back);
        return [width / 2 + dot(ray, right) * size, height / 2 - dot(ray, up) * size];
      }),
    }));
}

/** A finished build from the starting view, as SVG elements. */
export function pictureSvg(grid: Grid, size: { width: number; height: number }): string {
  // The outline closes the hairline seams between neighbouring faces.
  const faces = picture(grid, footprintOf(grid), STARTING_VIEW, size).map(({ fill, points }) => {
    const corners = points.flat().map((at) => at.toFixed(1));
    return `<polygon fill="${fill}" stroke="${fill}" points="${corners.join(' ')}"/>`;
  });
  return `<g stroke-width="0.7" stroke-linejoin="round">${faces.join('')}</g>`;
}
