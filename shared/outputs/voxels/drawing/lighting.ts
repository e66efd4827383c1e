import { HEIGHT, type Block, type Point } from '../world.ts';
import { placeOf, PLACES, SIDES_OF_A_BLOCK, strideOf, type BlockSide } from './sides.ts';

/** Towards the sun: above, to the left of the starting camera, so both visible sides differ. */
const SUN: Point = [-0.2, 0.74, 0.64];
export const SKY_COLOR: Point = [0.76, 0.77, 0.88];
export const SUN_COLOR: Point = [0.56, 0.5, 0.34];

/** How much of the sky reaches a corner with 0 to 3 blocks around it. */
const OPENNESS = [1, 0.74, 0.56, 0.42];

const SUN_STRIDES = Array.from({ length: HEIGHT }, (_, index) => {
  const rise = index + 1;
  return strideOf([
    Math.round((SUN[0] / SUN[1]) * rise),
    rise,
    Math.round((SUN[2] / SUN[1]) * rise),
  ]);
});

/** What is known of a place. Air is 0 until its way to the sun has been followed. */
const [SOLID, SUNLIT, SHADED] = [1, 2, 3];

export interface Light {
  sky: number;
  sun: number;
}

/** The few lights that a side can have. Its faces share them, which spares a phone much garbage. */
function lightsOf({ normal, corners }: BlockSide) {
  const facing = Math.max(0, normal[0] * SUN[0] + normal[1] * SUN[1] + normal[2] * SUN[2]);
  const skyward = 0.86 + 0.14 * normal[1] - 0.06 * Math.abs(normal[2]);
  const covered: Light = { sky: skyward, sun: facing / 2 };
  return {
    facesSun: facing > 0,
    /** Only ever seen for a moment, while blocks arrive or leave. */
    covered,
    allCovered: corners.map(() => covered),
    /** By how many of the four places at a corner are filled, and then by how many are sunlit. */
    open: OPENNESS.map((openness, filled) =>
      [0, 1, 2, 3, 4].map((sunlit): Light => ({
        sky: skyward * openness,
        sun: (facing * Math.sqrt(openness) * sunlit) / (4 - filled),
      })),
    ),
  };
}

const LIGHTS = new Map(SIDES_OF_A_BLOCK.map((side) => [side, lightsOf(side)]));

/** Ambient occlusion and soft sun shadows, worked out once so that drawing a frame is cheap. */
export class Lighting {
  private readonly places = new Uint8Array(PLACES);
  /** Nothing past this place casts a shadow. */
  private readonly lastSolid: number = 0;

  constructor(blocks: Block[]) {
    for (const { at } of blocks) this.places[(this.lastSolid = placeOf(at))] = SOLID;
  }

  isSolid(place: number): boolean {
    return this.places[place] === SOLID;
  }

  /** At each corner of a block's side. `air` is the place in front of that side. */
  on(side: BlockSide, air: number): Light[] {
    const { places } = this;
    const lights = LIGHTS.get(side) ?? lightsOf(side);
    if (places[air] === SOLID) return lights.allCovered;

    return side.corners.map(({ across, up }) => {
      let blockedSides = 0;
      let open = 0;
      let sun = 0;
      for (let neighbour = 0; neighbour < 4 && blockedSides < 2; neighbour++) {
        const place = air + (neighbour & 1 ? across : 0) + (neighbour & 2 ? up : 0);
        const known = places[place];
        if (known === SOLID) {
          blockedSides++;
        } else {
          open++;
          if (lights.facesSun && (known || this.followToSun(place)) === SUNLIT) sun++;
        }
      }
      return lights.open[4 - open]?.[sun] ?? lights.covered;
    });
  }

  private followToSun(from: number): number {
    const { places, lastSolid } = this;
    for (let step = 0; step < SUN_STRIDES.length; step++) {
      const place = from + (SUN_STRIDES[step] ?? 0);
      if (place > lastSolid) break;
      if (places[place] === SOLID) return (places[from] = SHADED);
    }
    return (places[from] = SUNLIT);
  }
}
