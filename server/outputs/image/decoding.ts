import sharp from 'sharp';
import { Refusal } from '../../../shared/platform/errors.ts';
import { badFile, overLimit } from '../limits.ts';

/** In all of its frames together. */
const MOST_PIXELS = 64_000_000;
const EXTENSIONS: Record<string, string> = {
  png: 'png',
  jpeg: 'jpg',
  webp: 'webp',
  heif: 'avif',
  gif: 'gif',
};

// Whatever a file is called, only these readers ever see it.
sharp.block({ operation: ['VipsForeignLoad'] });
sharp.unblock({
  operation: ['Png', 'Jpeg', 'Webp', 'Heif', 'Nsgif'].map((name) => `VipsForeignLoad${name}Buffer`),
});
sharp.cache(false);

export async function decoding<Result>(work: () => Promise<Result>): Promise<Result> {
  return work().catch((error: Error) => {
    if (error instanceof Refusal) throw error;
    if (/unsupported image format|buffer is empty/i.test(error.message)) {
      throw badFile('is not a PNG, JPEG, WebP, AVIF or GIF image');
    }
    throw badFile('is damaged or cut short');
  });
}

/** Whether it is an animation of which these readers would give only one frame. */
export function movesUnseen(file: Buffer): boolean {
  if (file.toString('latin1', 4, 12) === 'ftypavis') return true;
  if (file.toString('latin1', 1, 4) !== 'PNG') return false;
  // Each chunk has its length, its name, its data and a checksum. This one counts the frames.
  for (let at = 8; at + 12 <= file.length; at += 12 + file.readUInt32BE(at)) {
    if (file.toString('latin1', at + 4, at + 8) === 'acTL') return file.readUInt32BE(at + 8) > 1;
  }
  return false;
}

/** Reads only the header, so that a file which unpacks to gigabytes is refused at once. */
export async function openImage(file: Uint8Array) {
  const options = { limitInputPixels: false, failOn: 'error', autoOrient: true } as const;
  const { format, width, height, pages = 1 } = await sharp(file, options).metadata();
  const pixels = width * height;
  if (pixels * pages > MOST_PIXELS) throw overLimit(pixels * pages, MOST_PIXELS, 'pixels');
  const moves = pages > 1 && format !== 'heif';
  return {
    pixels,
    extension: EXTENSIONS[format],
    open: (animated = moves) => sharp(file, { ...options, animated }),
  };
}
