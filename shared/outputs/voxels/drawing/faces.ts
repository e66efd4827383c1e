// A phone runs this before its first picture, so the inner loops spread and unpack no arrays.
import { blocksOf, EMPTY, type Block, type Grid, type Point } from '../world.ts';
import type { Footprint } from './framing.ts';
import { Lighting, type Light } from './lighting.ts';
import { placeOf, SIDES_OF_A_BLOCK, strideOf, type BlockSide } from './sides.ts';

/** Moments within a stage run from 0 to 1. These two lie safely outside it. */
const ALWAYS = -9;
export const NEVER = 9;
/** The share of a stage that one block takes to land. */
export const LANDING = 0.14;

/** Every place before this one is below the ground. */
const GROUND = placeOf([0, 0, 0]) - strideOf([0, 1, 0]) / 2;

const PLINTH_COLORS = [0x41387d, 0x3a3172] as const;

export interface Face {
  block: Point;
  side: BlockSide;
  color: number;
  appears: number;
  vanishes: number;
  /** The light on each of the side's corners at the start of the stage, and at its end. */
  before: Light[];
  after: Light[];
}

/** By place. Changes rise from the ground and spread from the middle. */
function momentsOf(changed: Block[]): Map<number, number> {
  const moments = new Map<number, number>();
  changed
    .map(({ at }) => ({ place: placeOf(at), order: at[1] + Math.hypot(at[0], at[2]) / 4 }))
    .sort((first, second) => first.order - second.order)
    .forEach(({ place }, rank) => moments.set(place, (rank / changed.length) * (0.85 - LANDING)));
  return moments;
}

type Covers = (neighbour: number, side: BlockSide) => boolean;

/** Every face that can be seen while `before` turns into `after`, the plinth's included. */
export function stageFaces(before: Grid, after: Grid, footprint: Footprint): Face[] {
  const standing = blocksOf(after);
  const earlier = before === after ? standing : blocksOf(before);
  const lightAfter = new Lighting(standing);
  const lightBefore = before === after ? lightAfter : new Lighting(earlier);
  const leaving = earlier.filter(({ cell, color }) => after[cell] !== color);
  const arriving = standing.filter(({ cell, color }) => before[cell] !== color);
  const moments = momentsOf(leaving.filter(({ cell }) => after[cell] === EMPTY).concat(arriving));
  const faces: Face[] = [];

  function addBlock(
    block: Point,
    color: number,
    appears: number,
    vanishes: number,
    covers: Covers,
  ) {
    const place = placeOf(block);
    const steady = appears !== ALWAYS || lightBefore === lightAfter;
    for (let index = 0; index < SIDES_OF_A_BLOCK.length; index++) {
      const side = SIDES_OF_A_BLOCK[index];
      if (!side || covers(place + side.stride, side)) continue;
      const end = lightAfter.on(side, place + side.stride);
      const start = steady ? end : lightBefore.on(side, place + side.stride);
      faces.push({ block, side, color, appears, vanishes, before: start, after: end });
    }
  }

  const alwaysThere = (place: number) =>
    place < GROUND || (lightBefore.isSolid(place) && lightAfter.isSolid(place));
  for (const { at, color } of leaving)
    addBlock(at, color, ALWAYS, (moments.get(placeOf(at)) ?? 0) + LANDING, alwaysThere);
  for (const { at, color } of standing) {
    const appears = moments.get(placeOf(at)) ?? ALWAYS;
    const thereFirst = (place: number) =>
      alwaysThere(place) || (lightAfter.isSolid(place) && (moments.get(place) ?? ALWAYS) < appears);
    addBlock(at, color, appears, NEVER, thereFirst);
  }

  const { centerX, centerZ, radii } = footprint;
  const reach = radii[0] ?? 0;
  const onPlinth = (x: number, z: number) => (x - centerX) ** 2 + (z - centerZ) ** 2 < reach ** 2;
  for (let x = Math.floor(centerX - reach); x <= centerX + reach; x++) {
    for (let z = Math.floor(centerZ - reach); z <= centerZ + reach; z++) {
      const color = PLINTH_COLORS[((x >> 1) + (z >> 1)) & 1 ? 0 : 1];
      const covers: Covers = (place, { normal }) =>
        normal[1] === 0 ? onPlinth(x + normal[0], z + normal[2]) : alwaysThere(place);
      if (onPlinth(x, z)) addBlock([x, -1, z], color, ALWAYS, NEVER, covers);
    }
  }
  return faces;
}
