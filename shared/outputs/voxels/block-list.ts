// MineBench's builds: boxes, lines and single blocks of named types, on a grid that starts at 0.
import { z } from 'zod';
import { isRecord } from '../../platform/json.ts';
import { counted, plainLine, shortened } from '../../platform/text.ts';
import { colorOfBlock } from './block-colors.ts';
import { MAX_EFFORT, TOO_MUCH_EFFORT } from './effort.ts';
import { cellsSpanned, visitCells } from './shapes.ts';
import {
  blocksOf,
  boundsOf,
  colorText,
  emptyGrid,
  mapPoint,
  MAX_BLOCKS,
  pointOf,
  WORLD_MAX,
  WORLD_MIN,
  type Point,
} from './world.ts';

const whole = z.int('must be a whole number');
const type = z.string('must name a block');
const place = z.object({ x: whole, y: whole, z: whole });
const pointAt = ({ x, y, z }: z.output<typeof place>): Point => [x, y, z];

const blockListSchema = z.object({
  boxes: z
    .array(z.object({ x1: whole, y1: whole, z1: whole, x2: whole, y2: whole, z2: whole, type }))
    .nullish(),
  lines: z.array(z.object({ from: place, to: place, type })).nullish(),
  blocks: z.array(place.extend({ type })).nullish(),
});

interface Shape {
  op: 'box' | 'line';
  from: Point;
  to: Point;
  type: string;
}

/** In the order in which MineBench draws them, each over the last. */
const shapesOf = ({ boxes, lines, blocks }: z.output<typeof blockListSchema>): Shape[] => [
  ...(boxes ?? []).map(({ x1, y1, z1, x2, y2, z2, type }): Shape => ({
    op: 'box',
    from: [x1, y1, z1],
    to: [x2, y2, z2],
    type,
  })),
  ...(lines ?? []).map(({ from, to, type }): Shape => ({
    op: 'line',
    from: pointAt(from),
    to: pointAt(to),
    type,
  })),
  ...(blocks ?? []).map((block): Shape => ({
    op: 'box',
    from: pointAt(block),
    to: pointAt(block),
    type: block.type,
  })),
];

export const isBlockList = (json: unknown) =>
  isRecord(json) && !('calls' in json) && [json.blocks, json.boxes, json.lines].some(Array.isArray);

const TYPES_NAMED = 5;

function warningsOf(unknown: Shape[], drawn: Shape[]): string[] {
  const types = [...new Set(unknown.map(({ type }) => shortened(plainLine(type), 40)))];
  const named = types.slice(0, TYPES_NAMED).join(', ');
  return [
    ...(types.length > 0
      ? [
          `has ${counted(types.length, 'unknown type')} of block, left out as MineBench does: ${named}`,
        ]
      : []),
    ...(drawn.some(({ type }) => /glass|water/i.test(type))
      ? ['has glass or water, which voters see as solid colour']
      : []),
  ];
}

/** Every text in it reads on from the file's name. A `misfit` is a good build that our world cannot hold. */
type BlockListReading =
  { ops: unknown[]; warnings: string[] } | { fault: string } | { misfit: string };

/** The same blocks as operations, moved to stand on the middle of the ground. */
export function readBlockList(json: unknown): BlockListReading {
  const { data, error } = blockListSchema.safeParse(json);
  if (!data) {
    const { path = [], message } = error.issues[0] ?? {};
    return { fault: `is a broken block list: ${z.core.toDotPath(path)}: ${message}` };
  }
  // MineBench shows nothing that lies below 0 on any axis.
  const shapes = shapesOf(data).filter(
    ({ from, to }) => Math.min(...boundsOf([from, to]).high) >= 0,
  );
  const drawn = shapes.flatMap((shape) => {
    const color = colorOfBlock(shape.type);
    return color === undefined ? [] : { ...shape, color };
  });
  const warnings = warningsOf(
    shapes.filter(({ type }) => colorOfBlock(type) === undefined),
    drawn,
  );
  if (drawn.length === 0) return { ops: [], warnings };

  const bounds = boundsOf(drawn.flatMap(({ from, to }) => [from, to]));
  const low = mapPoint((axis) => Math.max(bounds.low[axis], 0));
  const size = mapPoint((axis) => bounds.high[axis] - low[axis] + 1);
  const room = mapPoint((axis) => WORLD_MAX[axis] - WORLD_MIN[axis] + 1);
  if (size.some((length, axis) => length > (room[axis] ?? 0)))
    return {
      misfit: `is ${size.join(' × ')} blocks in size, and the arena's world is ${room.join(' × ')}`,
    };

  const corner = mapPoint((axis) => (axis === 1 ? 0 : -Math.floor(size[axis] / 2)));
  const moved = (point: Point): [...Point] => [
    ...mapPoint((axis) => point[axis] - low[axis] + corner[axis]),
  ];
  const placed = drawn.map(({ op, from, to, color }) => ({
    op,
    from: moved(from),
    to: moved(to),
    color,
  }));
  if (placed.reduce((sum, shape) => sum + cellsSpanned(shape), 0) > MAX_EFFORT)
    return { misfit: `is too much work: ${TOO_MUCH_EFFORT}` };
  const grid = emptyGrid();
  for (const shape of placed) {
    visitCells(shape, (cell) => {
      if (pointOf(cell).every((at, axis) => at >= (corner[axis] ?? 0))) grid[cell] = shape.color;
    });
  }
  const blocks = blocksOf(grid);
  if (blocks.length > MAX_BLOCKS)
    return {
      misfit: `has ${counted(blocks.length, 'block')}, and the arena's limit is ${MAX_BLOCKS.toLocaleString('en')}`,
    };
  return {
    ops: blocks.map(({ at, color }) => ({ op: 'block', at, color: colorText(color) })),
    warnings,
  };
}
