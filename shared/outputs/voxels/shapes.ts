import type { Operation } from './operations.ts';
import { cellAt, inWorld, mapPoint, WORLD_MAX, WORLD_MIN, type Point } from './world.ts';

type Visit = (cell: number) => void;

/** A box, or the cells within `limit` of a `round` one's centre, by the squares of the axes that count. */
interface Solid {
  low: Point;
  high: Point;
  round?: { center: Point; counts: Point; limit: number };
}

const AXES = { x: 0, y: 1, z: 2 } as const;

function box(from: Point, to: Point): Solid {
  const low = mapPoint((axis) => Math.min(from[axis], to[axis]));
  const high = mapPoint((axis) => Math.max(from[axis], to[axis]));
  return { low, high, round: undefined };
}

/** A sphere, or with `open` a cylinder: unbounded along that axis, so its ends stay open. */
function round(center: Point, radius: number, open?: { axis: number; height: number }): Solid {
  const reach = Math.ceil(radius);
  const counts = mapPoint((axis) => (axis === open?.axis ? 0 : 1));
  return {
    low: mapPoint((axis) => center[axis] - (axis === open?.axis ? 0 : reach)),
    high: mapPoint((axis) => center[axis] + (axis === open?.axis ? open.height - 1 : reach)),
    round: { center, counts, limit: (radius + 0.5) ** 2 },
  };
}

function contains({ low, high, round }: Solid, x: number, y: number, z: number): boolean {
  if (!round) {
    return (
      x >= low[0] && x <= high[0] && y >= low[1] && y <= high[1] && z >= low[2] && z <= high[2]
    );
  }
  const { center, counts, limit } = round;
  const across = x - center[0];
  const up = y - center[1];
  const along = z - center[2];
  return counts[0] * across * across + counts[1] * up * up + counts[2] * along * along < limit;
}

const isBuried = (solid: Solid, x: number, y: number, z: number) =>
  contains(solid, x - 1, y, z) &&
  contains(solid, x + 1, y, z) &&
  contains(solid, x, y - 1, z) &&
  contains(solid, x, y + 1, z) &&
  contains(solid, x, y, z - 1) &&
  contains(solid, x, y, z + 1);

const withinWorld = ({ low, high }: Solid) => ({
  start: mapPoint((axis) => Math.max(low[axis], WORLD_MIN[axis])),
  end: mapPoint((axis) => Math.min(high[axis], WORLD_MAX[axis])),
});

function fill(solid: Solid, hollow: boolean, visit: Visit): void {
  const { start, end } = withinWorld(solid);
  for (let y = start[1]; y <= end[1]; y++) {
    for (let z = start[2]; z <= end[2]; z++) {
      for (let x = start[0]; x <= end[0]; x++) {
        if (contains(solid, x, y, z) && !(hollow && isBuried(solid, x, y, z)))
          visit(cellAt(x, y, z));
      }
    }
  }
}

function floorDivide(dividend: bigint, divisor: bigint): bigint {
  return dividend / divisor - (dividend % divisor < 0n ? 1n : 0n);
}

/** Walks the world along the longest axis, in exact integers, however far away the ends lie. */
function line(from: Point, to: Point, visit: Visit): void {
  const delta = (axis: 0 | 1 | 2) => BigInt(to[axis]) - BigInt(from[axis]);
  const span = (axis: 0 | 1 | 2) => (delta(axis) < 0n ? -delta(axis) : delta(axis));
  const longest = ([0, 1, 2] as const).reduce((best, axis) =>
    span(axis) > span(best) ? axis : best,
  );
  const steps = span(longest);
  if (steps === 0n) return fill(box(from, to), false, visit);

  const forward = delta(longest) > 0n;
  for (let offset = 0; offset <= WORLD_MAX[longest] - WORLD_MIN[longest]; offset++) {
    const along = forward ? WORLD_MIN[longest] + offset : WORLD_MAX[longest] - offset;
    if (along < Math.min(from[longest], to[longest])) continue;
    if (along > Math.max(from[longest], to[longest])) continue;
    const step = (BigInt(along) - BigInt(from[longest])) * (forward ? 1n : -1n);
    const at = mapPoint((axis) =>
      Number(BigInt(from[axis]) + floorDivide(2n * delta(axis) * step + steps, 2n * steps)),
    );
    if (inWorld(...at)) visit(cellAt(...at));
  }
}

function solidOf(operation: Exclude<Operation, { op: 'line' }>): Solid {
  switch (operation.op) {
    case 'block':
      return box(operation.at, operation.at);
    case 'box':
    case 'remove':
      return box(operation.from, operation.to);
    case 'sphere':
      return round(operation.center, operation.radius);
    case 'cylinder': {
      const open = { axis: AXES[operation.axis ?? 'y'], height: operation.height };
      return round(operation.base, operation.radius, open);
    }
  }
}

const isHollow = (operation: Operation) => 'hollow' in operation && operation.hollow === true;

/** Visits the operation's cells inside the world, in the order in which they fill. */
export function visitCells(operation: Operation, visit: Visit): void {
  if (operation.op === 'line') return line(operation.from, operation.to, visit);
  if (operation.op !== 'block') return fill(solidOf(operation), isHollow(operation), visit);
  if (inWorld(...operation.at)) visit(cellAt(...operation.at));
}

/** A line's exact arithmetic takes about as long as a solid of this many cells. */
const LINE_CELLS = 1000;

/** How many cells `visitCells` has to consider. A hollow shape asks about neighbours too. */
export function cellsSpanned(operation: Operation): number {
  if (operation.op === 'line') return LINE_CELLS;
  const { start, end } = withinWorld(solidOf(operation));
  const [wide, tall, deep] = mapPoint((axis) => Math.max(end[axis] - start[axis] + 1, 0));
  return wide * tall * deep * (isHollow(operation) ? 4 : 1);
}
