import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { replayBuild } from '../../../shared/outputs/voxels/build.ts';
import { gridDigest } from '../../../shared/outputs/voxels/digest.ts';
import { describeGrid } from '../../../shared/outputs/voxels/describe.ts';
import { Scene } from '../../../shared/outputs/voxels/scene.ts';
import { gridAfter } from '../../../shared/outputs/voxels/stages.ts';
import { blocksOf, inWorld } from '../../../shared/outputs/voxels/world.ts';
import { SAMPLE_FILES, sampleBuild } from '../../support/builds.ts';
import expected from './expected.json';

const color = '#112233';

function built(...ops) {
  const scene = new Scene();
  const report = scene.apply(ops);
  return { scene, report, cells: blocksOf(scene.grid).map(({ at }) => at.join()) };
}

describe('the sample builds', () => {
  it.each(SAMPLE_FILES)('%s matches a separate implementation, also as stages', (file) => {
    const { blocks, sha256, overCap, problems, stages } = replayBuild(sampleBuild(file).calls);
    expect({ blocks, sha256, overCap }).toEqual(expected[file]);
    expect(problems).toEqual([]);
    expect(gridDigest(gridAfter(stages))).toBe(sha256);
  });
});

describe('shapes', () => {
  const origin = [0, 10, 0];
  it.each([
    ['a box with swapped corners', { op: 'box', from: [2, 2, 2], to: [0, 0, 0] }, 27],
    ['a hollow box', { op: 'box', from: [0, 0, 0], to: [2, 2, 2], hollow: true }, 26],
    [
      'a hollow box, open where the world cuts it',
      { op: 'box', from: [0, -5, 0], to: [2, 1, 2], hollow: true },
      17,
    ],
    ['a sphere of radius 0', { op: 'sphere', center: origin, radius: 0 }, 1],
    ['a sphere that stops short of distance 1', { op: 'sphere', center: origin, radius: 0.5 }, 1],
    ['a sphere of radius 0.6', { op: 'sphere', center: origin, radius: 0.6 }, 7],
    ['a hollow sphere', { op: 'sphere', center: origin, radius: 1, hollow: true }, 18],
    [
      'a hollow cylinder, open at both ends',
      { op: 'cylinder', base: origin, radius: 1, height: 3, hollow: true },
      24,
    ],
    ['a block outside the world', { op: 'block', at: [25, 0, 0] }, 0],
    ['a line of no length', { op: 'line', from: origin, to: origin }, 1],
    ['a line from far away', { op: 'line', from: [-9e15, 3, 0], to: [9e15, 3, 0] }, 49],
    [
      'a hollow sphere around the whole world',
      { op: 'sphere', center: origin, radius: 1e300, hollow: true },
      0,
    ],
  ])('%s', (_name, op, blocks) => {
    const { scene, report } = built({ ...op, color });
    expect([scene.blocks, report.problems]).toEqual([blocks, []]);
  });

  it('lays a cylinder along the + direction of its axis', () => {
    const op = { op: 'cylinder', base: [1, 2, 3], radius: 0, height: 2, axis: 'z', color };
    expect(built(op).cells).toEqual(['1,2,3', '1,2,4']);
  });

  it('draws any line by the published formula', () => {
    const point = fc.array(fc.integer({ min: -70, max: 70 }), { minLength: 3, maxLength: 3 });
    const property = fc.property(point, point, (from, to) => {
      const steps = Math.max(1, ...to.map((end, axis) => Math.abs(end - from[axis])));
      const wanted = Array.from({ length: steps + 1 }, (_, step) =>
        from.map((start, axis) => start + Math.floor(((to[axis] - start) * step) / steps + 0.5)),
      ).filter((at) => inWorld(...at));
      const { cells } = built({ op: 'line', from, to, color });
      expect(new Set(cells)).toEqual(new Set(wanted.map((at) => at.join())));
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });
});

describe('the block limit', () => {
  const everything = { op: 'box', from: [-1e9, -1e9, -1e9], to: [1e9, 1e9, 1e9], color };

  it('fills by y, then z, then x, and counts each refused cell', () => {
    const { scene, cells } = built(everything);
    expect([scene.blocks, scene.overCap, cells.at(-1)]).toEqual([6000, 49 ** 3 - 6000, '-3,2,0']);
  });

  it('recolours for free, and gives freed room to the start of a line', () => {
    const { scene } = built(everything);
    const { overCap } = scene.apply([
      { op: 'block', at: [0, 0, 0], color: 'red' },
      { op: 'remove', from: [1, 0, 0], to: [2, 0, 0] },
      { op: 'line', from: [0, 40, 0], to: [0, 36, 0], color },
    ]);
    const high = blocksOf(scene.grid).filter(({ at }) => at[1] > 30);
    expect([overCap, high.map(({ at }) => at[1])]).toEqual([3, [39, 40]]);
  });
});

describe('what models send', () => {
  it.each([
    ['Sky Blue', 0x87ceeb],
    ['#F80', 0xff8800],
    [' #AABBCC ', 0xaabbcc],
  ])('reads the colour %j, and numbers in quotes', (text, value) => {
    const { scene } = built({ op: 'Block', at: ['1', ' 2', 3], color: text });
    expect(blocksOf(scene.grid)).toMatchObject([{ at: [1, 2, 3], color: value }]);
  });

  it('takes "false" and null for not hollow', () => {
    const box = { op: 'box', from: [0, 0, 0], to: [2, 2, 2], color };
    expect(['false', null, 'true'].map((hollow) => built({ ...box, hollow }).scene.blocks)).toEqual(
      [27, 27, 26],
    );
  });

  it.each([
    [{ op: 'cone' }, /op must be block, box/],
    [{ op: 'block', at: [0.5, 0, 0], color }, /at.0 must be a whole number/],
    [{ op: 'block', at: ['', 0, 0], color }, /at.0 must be a whole number/],
    [{ op: 'block', at: [0, 0], color }, /at/],
    [{ op: 'block', at: [0, 0, 0], color: 'constructor' }, /color must be a colour/],
    [{ op: 'sphere', center: [0, 0, 0], radius: -1, color }, /radius must not be negative/],
    [null, /must be an object/],
  ])('skips %j, says why, and applies the rest', (bad, reason) => {
    const { cells, report } = built(bad, { op: 'block', at: [5, 5, 5], color });
    expect(cells).toEqual(['5,5,5']);
    expect(report.problems).toEqual([expect.stringMatching(reason)]);
  });
});

it('shows a model the nearest block from each side', () => {
  const { scene } = built(
    { op: 'box', from: [0, 0, 0], to: [1, 1, 0], color: '#0000ff' },
    { op: 'block', at: [1, 0, 1], color: '#ff0000' },
  );
  const text = describeGrid(scene.grid);
  expect(text).toContain('A=#0000ff B=#ff0000');
  expect(text).toMatch(
    /Front.*\n {2}1 AA\n {2}0 AB\nSide.*\n {2}1 A\.\n {2}0 AB\nTop.*\n {2}0 AA\n {2}1 \.B/,
  );
});
