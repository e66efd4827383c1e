import type { NameMask } from '../../../shared/outputs/masking.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { blindMarkup, CodeMask } from '../markup/blinding.ts';
import { closeAddresses } from './addresses.ts';
import { bareCopyOf } from './copying.ts';
import { findDrawing } from './reading.ts';
import { checkReuse } from './reuse.ts';

const DEEPEST_EMBEDDING = 3;
/** Browsers tell these by their first bytes, whatever type the address gives. */
const FONT_START = /^(wOF[F2]|OTTO|true|ttcf|\0.\0\0)/;

/** Takes out of a bare copy whatever leads outside it or tells of its maker. */
export async function blindDrawing(svg: Element, names: NameMask, depth = 0): Promise<void> {
  checkReuse(svg);
  await closeAddresses(svg, async (file, type) => {
    if (type === 'image/svg+xml') return embeddedDrawing(file.toString(), names, depth + 1);
    // Anything else is taken for a picture, which `withBarePictures` writes anew or leaves out.
    const isFont = FONT_START.test(file.toString('latin1', 0, 4)) && !type.startsWith('image/');
    return `data:${isFont ? 'font/ttf' : 'image/png'};base64,${file.toString('base64')}`;
  });
  blindMarkup(svg, new CodeMask(svg, names));
}

async function embeddedDrawing(source: string, names: NameMask, depth: number) {
  if (depth > DEEPEST_EMBEDDING)
    throw new Refusal('too-large', `has drawings embedded over ${DEEPEST_EMBEDDING} deep`);
  const drawing = findDrawing(source);
  if (!drawing) return undefined;
  const svg = bareCopyOf(drawing);
  await blindDrawing(svg, names, depth);
  // It stays readable, so that a later search of the copy for a contest's names looks into it.
  return `data:image/svg+xml,${svg.outerHTML.replace(/[\t\n\r]/g, ' ').replace(/[%#]/g, encodeURIComponent)}`;
}
