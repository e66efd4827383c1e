import { z } from 'zod';
import { sha256Hex } from '../../platform/digest.ts';
import { unwrapJson } from '../../platform/json.ts';
import { isBlockList, readBlockList } from './block-list.ts';
import { Scene } from './scene.ts';
import { stageBetween, type Stage } from './stages.ts';
import { blocksOf, colorText, HEIGHT, REACH, type Grid } from './world.ts';

/** Far above what fits in one turn's output, and enough to place every block singly. */
export const MAX_OPERATIONS_PER_CALL = 10_000;

export const MAX_BUILD_CALLS = 50;

/** One use of the `build` tool. Operations are checked one by one, as they are applied. */
export const callSchema = z.object({
  caption: z.string().nullish(),
  ops: z.preprocess(
    unwrapJson,
    z.array(z.unknown(), 'must be a list of operations').max(MAX_OPERATIONS_PER_CALL),
  ),
});
export type Call = z.output<typeof callSchema>;

/** A build's calls, or one of MineBench's block lists, which becomes a single call. */
export const buildFileSchema = z.preprocess(
  (json, context) => {
    if (!isBlockList(json)) return json;
    const read = readBlockList(json);
    if ('ops' in read) return { calls: [{ ops: read.ops }] };
    context.addIssue({
      code: 'custom',
      message: `it ${'fault' in read ? read.fault : read.misfit}`,
    });
    return z.NEVER;
  },
  z.object({ prompt: z.string().optional(), calls: z.array(callSchema) }),
);

export const buildFile = (calls: Call[]) => new TextEncoder().encode(JSON.stringify({ calls }));

export interface ReplayedBuild {
  blocks: number;
  sha256: string;
  overCap: number;
  problems: string[];
  stages: Stage[];
}

/** Pauses after each operation, for a caller that has other things to attend to. */
export function* replayInSteps(calls: readonly Call[]): Generator<undefined, ReplayedBuild> {
  const scene = new Scene();
  const problems: string[] = [];
  const stages: Stage[] = [];
  for (const { ops, caption } of calls) {
    const before = scene.grid.slice();
    for (const [index, raw] of ops.entries()) {
      const problem = scene.applyOne(raw, index);
      if (problem) problems.push(`call ${stages.length + 1}, ${problem}`);
      yield;
    }
    stages.push(stageBetween(before, scene.grid, caption ?? ''));
  }
  const { blocks, overCap } = scene;
  return { blocks, sha256: gridDigest(scene.grid), overCap, problems, stages };
}

export function replayBuild(calls: readonly Call[]): ReplayedBuild {
  const steps = replayInSteps(calls);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

const LONGEST_LINE = '-24,48,-24,#ff8800\n'.length;
const COORDINATES = Array.from({ length: REACH + HEIGHT + 1 }, (_, at) => `${at - REACH},`);

/** A line for each block that stands, whichever operations put it there. */
export function gridListing(grid: Grid): Uint8Array {
  const blocks = blocksOf(grid);
  const bytes = new Uint8Array(blocks.length * LONGEST_LINE);
  const endings = new Map<number, string>();
  let length = 0;
  const write = (text = '') => {
    for (let at = 0; at < text.length; at++) bytes[length++] = text.charCodeAt(at);
  };
  for (const { at, color } of blocks) {
    for (const coordinate of at) write(COORDINATES[coordinate + REACH]);
    if (!endings.has(color)) endings.set(color, `${colorText(color)}\n`);
    write(endings.get(color));
  }
  return bytes.subarray(0, length);
}

export const gridDigest = (grid: Grid): string => sha256Hex(gridListing(grid));
