import { z } from 'zod';
import { unwrapJson } from '../../platform/json.ts';
import { isBlockList, readBlockList } from './block-list.ts';
import { gridDigest } from './digest.ts';
import { Scene } from './scene.ts';
import { stageBetween, type Stage } from './stages.ts';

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

/** For a caller that checks thousands of builds, and has quicker means than a page. */
interface Shortcuts {
  /** Emptied and used again, since making each build's grid keeps the garbage collector busy. */
  scene?: Scene;
  hash?: (listing: Uint8Array) => string;
  withStages?: boolean;
}

/** Pauses after each operation, for a caller that has other things to attend to. */
export function* replayInSteps(
  calls: readonly Call[],
  { scene: used, hash, withStages = true }: Shortcuts = {},
): Generator<undefined, ReplayedBuild> {
  const scene = used?.emptied() ?? new Scene();
  const problems: string[] = [];
  const stages: Stage[] = [];
  for (const [earlier, { ops, caption }] of calls.entries()) {
    const before = withStages && scene.grid.slice();
    for (const [index, raw] of ops.entries()) {
      const problem = scene.applyOne(raw, index);
      if (problem) problems.push(`call ${earlier + 1}, ${problem}`);
      yield;
    }
    if (before) stages.push(stageBetween(before, scene.grid, caption ?? ''));
  }
  const { blocks, overCap } = scene;
  return { blocks, sha256: gridDigest(scene.grid, hash), overCap, problems, stages };
}

export function replayBuild(calls: readonly Call[], shortcuts?: Shortcuts): ReplayedBuild {
  const steps = replayInSteps(calls, shortcuts);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}
