import { z } from 'zod';
import { unwrapJson } from '../json.ts';
import { gridDigest } from './grid-digest.ts';
import { Scene } from './scene.ts';
import { stageBetween, type Stage } from './stages.ts';

/** Far above what fits in one turn's output, and enough to place every block singly. */
export const MAX_OPERATIONS_PER_CALL = 10_000;

/** One use of the `build` tool. Operations are checked one by one, as they are applied. */
export const callSchema = z.object({
  caption: z.string().nullish(),
  ops: z.preprocess(
    unwrapJson,
    z.array(z.unknown(), 'must be a list of operations').max(MAX_OPERATIONS_PER_CALL),
  ),
});
export type Call = z.output<typeof callSchema>;

export const buildFileSchema = z.object({
  prompt: z.string().optional(),
  calls: z.array(callSchema),
});

export interface ReplayedBuild {
  blocks: number;
  sha256: string;
  overCap: number;
  problems: string[];
  stages: Stage[];
}

export function replayBuild(calls: readonly Call[]): ReplayedBuild {
  const scene = new Scene();
  const problems: string[] = [];
  const stages = calls.map((call, index) => {
    const before = scene.grid.slice();
    for (const problem of scene.apply(call.ops).problems) {
      problems.push(`call ${index + 1}, ${problem}`);
    }
    return stageBetween(before, scene.grid, call.caption ?? '');
  });
  const { blocks, overCap } = scene;
  return { blocks, sha256: gridDigest(scene.grid), overCap, problems, stages };
}
