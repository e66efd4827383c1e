import type { OutputKind } from '../kind.ts';
import { badFile, NOTHING_TO_DRAW, textOf } from '../limits.ts';
import { outsideWarning, withBarePictures } from '../markup/blinding.ts';
import { wordsIn } from '../markup/document.ts';
import { sheetOf } from '../rendering.ts';
import { outsideFilesOf } from './addresses.ts';
import { blindCopyOf } from './blind-copy.ts';
import { settleSize } from './paper.ts';
import { readDrawing } from './reading.ts';
import { isDrawnByScript } from './scripts.ts';
import { colourfulnessOf, pngOf } from './sketch.ts';
import { rootStyleOf } from './styles.ts';

const SHAPES =
  'path, rect, circle, ellipse, line, polyline, polygon, text, use, image, foreignObject';

const drawsAnything = (svg: Element) =>
  svg.querySelector(SHAPES) !== null ||
  [...rootStyleOf(svg).keys()].some((property) => property.startsWith('background'));

export default {
  async prepare(original, names) {
    const drawing = readDrawing(textOf(original));
    const { fonts, others } = outsideFilesOf(drawing);
    const [unshowable] = isDrawnByScript(drawing)
      ? ['is drawn by a script, and the arena runs none in a drawing']
      : outsideWarning(others, 'which a drawing must hold within itself');
    const warnings = [
      ...outsideWarning(fonts, 'so voters will see its words in another font'),
      ...(drawing.querySelector('script') ? ['has a script, which is left out'] : []),
    ];

    const svg = await blindCopyOf(drawing, names);
    if (!unshowable && !drawsAnything(svg)) throw badFile(NOTHING_TO_DRAW);
    await settleSize(svg);
    const measures = {
      elements: svg.querySelectorAll(':not(desc)').length,
      length: wordsIn(svg).join(' ').length,
      colourfulness: await colourfulnessOf(svg),
    };
    const copy = Buffer.from(await withBarePictures(svg.outerHTML));
    return { copy, measures, warnings, unshowable };
  },

  async preview(copy, size) {
    const svg = readDrawing(textOf(copy));
    return (await pngOf(svg, size)) ?? sheetOf(wordsIn(svg), size);
  },
} satisfies OutputKind;
