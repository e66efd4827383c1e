import type { Sharp } from 'sharp';
import { colourfulness } from '../colourfulness.ts';
import type { OutputKind } from '../kind.ts';
import { decoding, movesUnseen, openImage } from './decoding.ts';
import { groundFor } from './ground.ts';

/** Twice what a zoomed pane shows on most screens. */
const LONGEST_SIDE = 4096;
const SAMPLE_SIDE = 64;

/** One format for all, since a format would tell of its maker. Nothing but pixels goes into it. */
export const COPY_FORMAT = { quality: 92, smartSubsample: true, effort: 2 };

const sampleOf = (image: Sharp) =>
  image
    .resize(SAMPLE_SIDE, SAMPLE_SIDE, { fit: 'fill', kernel: 'nearest' })
    .flatten({ background: '#fff' })
    .toColourspace('srgb')
    .raw()
    .toBuffer();

export default {
  prepare: (original) =>
    decoding(async () => {
      const { open, pixels, extension } = await openImage(original);
      const copy = await open()
        .flatten({ background: await groundFor(open(false)) })
        .resize(LONGEST_SIDE, LONGEST_SIDE, { fit: 'inside', withoutEnlargement: true })
        .webp(COPY_FORMAT)
        .toBuffer();
      const measures = { pixels, colourfulness: colourfulness(await sampleOf(open(false)), 3) };
      const unshowable = movesUnseen(Buffer.from(original))
        ? 'is an animated PNG or AVIF, and the arena plays only GIF and WebP'
        : undefined;
      return { copy, measures, extension, unshowable };
    }),

  check: (original) =>
    decoding(async () => {
      // Shrinking reads every pixel, which is what finds a file that is cut short.
      await (await openImage(original)).open().resize(8, 8, { fit: 'fill' }).raw().toBuffer();
    }),

  async preview(copy, { width, height }) {
    return (await openImage(copy))
      .open(false)
      .resize(width, height, { fit: 'inside' })
      .png()
      .toBuffer();
  },
} satisfies OutputKind;
