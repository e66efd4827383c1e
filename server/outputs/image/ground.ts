import type { Sharp } from 'sharp';

const SAMPLE_SIDE = 256;
/** A brightness this near to white or black, of 255, is hard to read on a ground like it. */
const TOO_NEAR = 85;
/** Anything fainter is a shadow or a glow, which needs no ground of its own. */
const SOLID = 128;

/**
 * The colour to put behind an image's clear parts. It is white, as paper is, unless white would
 * hide much of the image's outline and a dark ground would hide next to none.
 */
export async function groundFor(image: Sharp): Promise<string> {
  if (!(await image.metadata()).hasAlpha) return 'white';
  const { data, info } = await image
    .resize(SAMPLE_SIDE, SAMPLE_SIDE, { fit: 'inside', kernel: 'nearest' })
    .toColourspace('srgb')
    .raw()
    .toBuffer({ resolveWithObject: true });
  const isClear = (pixel: number) => (data[4 * pixel + 3] ?? 255) < SOLID;
  const outline: number[] = [];
  for (let pixel = 0; pixel < info.width * info.height; pixel++) {
    if (isClear(pixel) || ![-1, 1, -info.width, info.width].some((to) => isClear(pixel + to)))
      continue;
    const [red = 0, green = 0, blue = 0] = data.subarray(4 * pixel, 4 * pixel + 3);
    outline.push(0.3 * red + 0.59 * green + 0.11 * blue);
  }
  const lostOnWhite = outline.filter((brightness) => brightness > 255 - TOO_NEAR).length;
  const lostOnDark = outline.filter((brightness) => brightness < TOO_NEAR).length;
  return lostOnWhite > outline.length / 4 && lostOnDark < lostOnWhite / 20 ? '#222' : 'white';
}
