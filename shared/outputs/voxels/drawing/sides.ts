import { HEIGHT, mapPoint, type Point } from '../world.ts';

/** The world with room around it for the widest plinth, as one row of places. */
const SPAN = 128;
export const PLACES = SPAN * SPAN * (HEIGHT + 4);

/** How far along that row a move leads, so that finding a neighbour takes one addition. */
export const strideOf = (move: Point) => ((move[1] * SPAN + move[2]) * SPAN + move[0]) | 0;
const ORIGIN = strideOf([SPAN / 2, 2, SPAN / 2]);
export const placeOf = (at: Point) => ORIGIN + strideOf(at);

export interface BlockSide {
  normal: Point;
  /** To the place in front of the side. */
  stride: number;
  /** Anticlockwise, seen from outside, each with the two strides along the side that lead to it. */
  corners: { fromCenter: Point; across: number; up: number }[];
}

const DIRECTIONS: { normal: Point; across: Point; up: Point }[] = [
  { normal: [1, 0, 0], across: [0, 1, 0], up: [0, 0, 1] },
  { normal: [-1, 0, 0], across: [0, 0, 1], up: [0, 1, 0] },
  { normal: [0, 1, 0], across: [0, 0, 1], up: [1, 0, 0] },
  { normal: [0, -1, 0], across: [1, 0, 0], up: [0, 0, 1] },
  { normal: [0, 0, 1], across: [1, 0, 0], up: [0, 1, 0] },
  { normal: [0, 0, -1], across: [0, 1, 0], up: [1, 0, 0] },
];

export const SIDES_OF_A_BLOCK = DIRECTIONS.map(({ normal, across, up }): BlockSide => ({
  normal,
  stride: strideOf(normal),
  corners: [0, 1, 3, 2].map((corner) => {
    const [sideways, upwards] = [corner & 1 ? 1 : -1, corner & 2 ? 1 : -1];
    return {
      fromCenter: mapPoint(
        (axis) => (normal[axis] + across[axis] * sideways + up[axis] * upwards) / 2,
      ),
      across: strideOf(across) * sideways,
      up: strideOf(up) * upwards,
    };
  }),
}));
