import { readLibraryList, withLibraryList } from '../../../shared/outputs/libraries.ts';
import type { OutputKind } from '../kind.ts';
import { namesAHost } from '../libraries/hosts.ts';
import { outsideOf } from '../libraries/in-pages.ts';
import { link, overWrittenSize, type Linked } from '../libraries/linking.ts';
import { badFile, NOTHING_TO_DRAW, sourceOf, textOf } from '../limits.ts';
import { outsideWarning, withBarePictures } from '../markup/blinding.ts';
import { isFileAddress } from '../markup/css.ts';
import { wordsIn } from '../markup/document.ts';
import { sheetOf } from '../rendering.ts';
import { blindDrawing } from './blinding.ts';
import { bareCopyOf } from './copying.ts';
import { settleSize } from './paper.ts';
import { readDrawing } from './reading.ts';
import { isDrawnByScript } from './scripts.ts';
import { colourfulnessOf, pngOf } from './sketch.ts';
import { rootStyleOf } from './styles.ts';

const SHAPES =
  'path, rect, circle, ellipse, line, polyline, polygon, text, use, image, foreignObject';

/** No voter's browser could load from the maker's own machine, and words read the same in any font. */
const UNMISSED = /^https?:|\.(woff2?|[ot]tf)$/i;

const drawsAnything = (svg: Element) =>
  svg.querySelector(SHAPES) !== null ||
  [...rootStyleOf(svg).keys()].some((property) => property.startsWith('background'));

/** What a browser would show that the copy cannot hold, if there is any such thing. */
function lackOf(drawing: Element, { losses }: Linked): string | undefined {
  if (isDrawnByScript(drawing)) return 'is drawn by a script, and the arena runs none in a drawing';
  if (drawing.querySelector('iframe, embed, object'))
    return 'holds a frame, and the arena shows none in a drawing';
  const beside = losses.local.filter(
    (address) => isFileAddress(address) && !UNMISSED.test(address),
  );
  return outsideWarning(beside, 'and a drawing is one file')[0];
}

export default {
  needs(original) {
    const source = sourceOf(original);
    if (!namesAHost(source)) return undefined;
    return outsideOf(bareCopyOf(readDrawing(source)).ownerDocument).needs;
  },

  async prepare(original, names, _wordRules, fetched) {
    const drawing = readDrawing(sourceOf(original));
    const svg = bareCopyOf(drawing);
    const { needs, rewrite } = outsideOf(svg.ownerDocument);
    const linked = fetched ?? (await link(needs));
    rewrite(linked.replacements);
    await blindDrawing(svg, names);

    const lack = lackOf(drawing, linked);
    if (!lack && !drawsAnything(svg)) throw badFile(NOTHING_TO_DRAW);
    await settleSize(svg);
    const copy = await withBarePictures(svg.outerHTML);
    const lost = [...linked.losses.local, ...linked.losses.outside].filter(isFileAddress);
    return {
      copy: Buffer.from(withLibraryList(copy, linked.libraries)),
      measures: {
        elements: svg.querySelectorAll(':not(desc)').length,
        length: wordsIn(svg).join(' ').length,
        colourfulness: await colourfulnessOf(svg),
      },
      warnings: [
        ...outsideWarning(lost, 'which voters will not get'),
        ...linked.warnings,
        ...(drawing.querySelector('script') ? ['has a script, which is left out'] : []),
      ],
      unshowable: lack ?? linked.unshowable ?? overWrittenSize(copy, linked.libraries),
    };
  },

  async preview(copy, size) {
    const svg = readDrawing(readLibraryList(textOf(copy)).page);
    return (await pngOf(svg, size)) ?? sheetOf(wordsIn(svg), size);
  },
} satisfies OutputKind;
