import type { Face } from '../../../shared/outputs/voxels/drawing/faces.ts';

/** The vertex shader's attributes in the order that a vertex holds them, and the numbers in each. */
export const ATTRIBUTES = { position: 3, block: 3, paint: 3, light: 4, life: 4 };
export const VERTEX_LENGTH = Object.values(ATTRIBUTES).reduce((sum, length) => sum + length);

const TRIANGLES = [0, 1, 2, 0, 2, 3];

/** Written number by number, since a phone does this for some 40,000 vertices between two frames. */
export function geometryOf(faces: Face[]) {
  const vertices = new Float32Array(faces.length * 4 * VERTEX_LENGTH);
  const indices = new Uint32Array(faces.length * TRIANGLES.length);

  faces.forEach(({ block, side, color, appears, vanishes, before, after }, face) => {
    let evenLead = 0;
    for (let corner = 0; corner < 4; corner++) {
      const offset = side.corners[corner]?.fromCenter;
      const start = before[corner];
      const end = after[corner];
      if (!offset || !start || !end) continue;
      let at = (face * 4 + corner) * VERTEX_LENGTH;
      vertices[at++] = block[0] + offset[0];
      vertices[at++] = block[1] + offset[1];
      vertices[at++] = block[2] + offset[2];
      vertices[at++] = block[0];
      vertices[at++] = block[1];
      vertices[at++] = block[2];
      vertices[at++] = color >> 16;
      vertices[at++] = (color >> 8) & 255;
      vertices[at++] = color & 255;
      vertices[at++] = start.sky;
      vertices[at++] = start.sun;
      vertices[at++] = end.sky;
      vertices[at++] = end.sun;
      vertices[at++] = appears;
      vertices[at++] = vanishes;
      vertices[at++] = corner === 1 || corner === 2 ? 1 : -1;
      vertices[at] = corner >= 2 ? 1 : -1;
      evenLead += corner % 2 ? -end.sky : end.sky;
    }
    // Split along the brighter diagonal, or a dark corner would smear across the whole face.
    const turn = evenLead < 0 ? 1 : 0;
    for (let index = 0; index < TRIANGLES.length; index++)
      indices[face * TRIANGLES.length + index] = face * 4 + (((TRIANGLES[index] ?? 0) + turn) % 4);
  });
  return { vertices, indices };
}
