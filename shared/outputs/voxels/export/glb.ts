import { Document, WebIO } from '@gltf-transform/core';
import { SIDES_OF_A_BLOCK } from '../drawing/sides.ts';
import { channelsOf } from '../drawing/palette.ts';
import { blocksOf, isSolid, mapPoint, type Grid } from '../world.ts';

const METRES_PER_BLOCK = 0.1;

/** glTF's vertex colours are linear, and a build's are sRGB. */
function linear(channel: number): number {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
}

/** One mesh of the faces that touch air, standing on the ground, with a colour per vertex. */
export function writeGlb(grid: Grid, name: string): Promise<Uint8Array<ArrayBuffer>> {
  const vertices: Record<'POSITION' | 'NORMAL' | 'COLOR_0', number[]> = {
    POSITION: [],
    NORMAL: [],
    COLOR_0: [],
  };
  const indices: number[] = [];
  for (const { at, color } of blocksOf(grid)) {
    for (const { normal, corners } of SIDES_OF_A_BLOCK) {
      if (isSolid(grid, ...mapPoint((axis) => at[axis] + normal[axis]))) continue;
      const first = vertices.POSITION.length / 3;
      indices.push(...[0, 1, 2, 0, 2, 3].map((corner) => first + corner));
      for (const { fromCenter } of corners) {
        const [x, y, z] = mapPoint((axis) => at[axis] + fromCenter[axis]);
        vertices.POSITION.push(...[x, y + 0.5, z].map((blocks) => blocks * METRES_PER_BLOCK));
        vertices.NORMAL.push(...normal);
        vertices.COLOR_0.push(...channelsOf(color).map(linear));
      }
    }
  }

  const model = new Document();
  const buffer = model.createBuffer();
  const accessor = () => model.createAccessor().setBuffer(buffer);
  const primitive = model
    .createPrimitive()
    .setIndices(accessor().setArray(new Uint32Array(indices)))
    .setMaterial(model.createMaterial('Blocks').setMetallicFactor(0));
  for (const [semantic, values] of Object.entries(vertices)) {
    primitive.setAttribute(semantic, accessor().setType('VEC3').setArray(new Float32Array(values)));
  }
  const node = model.createNode(name).setMesh(model.createMesh(name).addPrimitive(primitive));
  model.getRoot().setDefaultScene(model.createScene().addChild(node));
  return new WebIO().writeBinary(model);
}
