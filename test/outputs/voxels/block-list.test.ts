import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import voxels from '../../../server/outputs/voxels/kind.ts';
import { packagePath } from '../../../server/platform/package-path.ts';
import { NameMask } from '../../../shared/outputs/masking.ts';
import { buildFileSchema, replayBuild } from '../../../shared/outputs/voxels/build.ts';
import { gridAfter } from '../../../shared/outputs/voxels/stages.ts';
import { blocksOf, boundsOf, colorText } from '../../../shared/outputs/voxels/world.ts';

const hut = JSON.parse(
  readFileSync(packagePath('test/fixtures/outputs/block-list/alder/hut.json'), 'utf8'),
);
const mask = new NameMask({ models: [], others: [] });
const box = ([x1, y1, z1], [x2, y2, z2], type = 'stone') => ({ x1, y1, z1, x2, y2, z2, type });

function prepare(json) {
  const prepared = voxels.prepare(Buffer.from(json.trim ? json : JSON.stringify(json)), mask);
  return { ...prepared, blocks: blocksOf(gridAfter(JSON.parse(prepared.copy))) };
}

it('moves a block list to the middle of the ground, wherever a build file is read', () => {
  const { measures, blocks } = prepare(hut);
  expect([measures.blocks, boundsOf(blocks.map(({ at }) => at))]).toEqual([
    151,
    { low: [-2, 0, -2], high: [2, 6, 2] },
  ]);
  expect(replayBuild(buildFileSchema.parse(hut).calls).blocks).toBe(151);
});

it('draws boxes, then lines, then blocks, and leaves out what MineBench does', () => {
  const { blocks, warnings } = prepare({
    blocks: [
      { x: 0, y: 9, z: 0, type: 'minecraft:Red-Wool' },
      { x: 500, y: 9, z: 0, type: 'cheese' },
    ],
    lines: [{ from: { x: 0, y: 9, z: 0 }, to: { x: 1, y: 9, z: 0 }, type: 'gold' }],
    boxes: [box([2, 9, 0], [-5, 9, 0]), box([0, -2, 0], [99, -1, 99])],
  });
  expect(blocks.map(({ at, color }) => `${at} ${colorText(color)}`)).toEqual([
    '-1,0,0 #a12722',
    '0,0,0 #f6d03e',
    '1,0,0 #7e7e7e',
  ]);
  expect(warnings).toEqual(['has 1 unknown type of block, left out as MineBench does: cheese']);
});

it('takes a list that is as large as the world and the limit allow', () => {
  const boxes = [
    box([0, 0, 0], [48, 1, 48]),
    box([0, 2, 0], [23, 48, 0]),
    box([0, 2, 1], [34, 3, 1]),
  ];
  expect(prepare({ boxes }).measures).toEqual({ blocks: 6000 });
});

it.each([
  [
    [box([0, 0, 0], [63, 0, 1])],
    "is 64 × 1 × 2 blocks in size, and the arena's world is 49 × 49 × 49",
  ],
  [[box([0, 0, 0], [19, 19, 19])], "has 8,000 blocks, and the arena's limit is 6,000"],
  [Array(99).fill(box([0, 0, 0], [48, 48, 48])), 'is too much work'],
])("says why a list does not fit, as the arena's failure (%#)", (boxes, reason) => {
  expect(prepare({ boxes }).unshowable).toContain(reason);
  expect(buildFileSchema.safeParse({ boxes }).error.issues[0].message).toContain(reason);
});

it.each([
  [{ blocks: [{ x: 1, y: 0.5, z: 1, type: 'stone' }] }, 'blocks[0].y: must be a whole number'],
  [{ blocks: [] }, 'has nothing to draw'],
  [{ tool: 'voxel.exec', input: { code: '' } }, 'is a program for MineBench'],
  [{ calls: [{ ops: 3 }] }, 'is a broken build: calls[0].ops: must be a list of operations'],
  [[{ text: 'A pear.' }], 'as a list of answers it needs "instruction" and "output"'],
  ['{"blocks": [', 'is not valid JSON'],
])('names what is wrong with %j', (json, cause) => {
  expect(() => prepare(json)).toThrow(cause);
});
