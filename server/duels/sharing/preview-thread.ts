import escapeHtml from 'escape-html';
import { bySide, type BySide } from '../../../shared/ballots/choices.ts';
import { unsealPair } from '../../../shared/fights/seal.ts';
import { PICTURE_SIZE, previewSvg, SIGNATURE } from '../../../shared/duels/sharing/preview.ts';
import { PALETTE } from '../../../shared/outputs/voxels/drawing/palette.ts';
import type { Brand } from '../../../shared/platform/brand.ts';
import { isDrawable } from '../../outputs/lettering/fonts.ts';
import { renderer } from '../../outputs/rendering.ts';
import { threadOf } from '../../platform/thread.ts';

export interface Marks {
  brand: Brand;
  logo: Uint8Array;
  sample: boolean;
}

function embedded(png: Uint8Array, { width, height } = PICTURE_SIZE): string {
  const href = `data:image/png;base64,${Buffer.from(png).toString('base64')}`;
  return `<image width="${width}" height="${height}" href="${href}"/>`;
}

/** A line beside the logo. A long one is set smaller, until it fits. */
function line(text: string, baseline: number, size: number, fill: string): string {
  // It would be a row of boxes, so only the link's tags carry it.
  if (!isDrawable(text)) return '';
  const left = SIGNATURE.height + 14;
  const written = (fontSize: number) =>
    `<text x="${left}" y="${baseline}" font-size="${fontSize}" fill="${fill}">${escapeHtml(text)}</text>`;
  const trial = renderer(`<svg xmlns="http://www.w3.org/2000/svg">${written(size)}</svg>`);
  return written(size * Math.min(1, (SIGNATURE.width - left) / (trial.getBBox()?.width ?? 1)));
}

function paint(pngs: BySide<Uint8Array>, { brand, logo, sample }: Marks): Uint8Array {
  const pictures = bySide((side) => embedded(pngs[side]));
  const signature = [
    embedded(logo, { width: SIGNATURE.height, height: SIGNATURE.height }),
    line(brand.name, 28, 30, brand.accent?.onDark ?? PALETTE.text),
    line(brand.tagline, 56, 20, PALETTE.muted),
  ];
  return renderer(previewSvg(pictures, signature.join(''), sample))
    .render()
    .asPng();
}

const painter = { unsealPair, paint };
export type PreviewPainter = typeof painter;

export default threadOf(painter);
