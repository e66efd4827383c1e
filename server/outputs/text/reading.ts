import { decodeHTML } from 'entities';
import { readFormula } from '../../../shared/outputs/text/formulas.ts';
import { htmlOf } from '../../../shared/outputs/text/markdown.ts';

const FORMULA = /<span class="formula[^>]*>([^<]*)<\/span>/g;
const LINE_END = /<(?:br|\/?(?:p|div|li|tr|pre|h\d|summary|d[dt]))\b[^>]*>/g;

/** The lines that a reader sees, without Markdown's marks. `shownAs` gives the words for some TeX. */
export function linesOf(text: string, shownAs: (tex: string) => string): string[] {
  const words = htmlOf(text)
    .replace(FORMULA, (_, written: string) => shownAs(readFormula(written).tex))
    .replace(/<\/t[dh]>\s*/g, ' ')
    .replace(/<li(?: value="(\d+)")?>(?:<p>)?/g, (_, place?: string) =>
      place ? `\n${place}. ` : '\n• ',
    )
    .replace(LINE_END, '\n')
    .replace(/<[^>]*>/g, '');
  return decodeHTML(words)
    .split('\n')
    .map((line) => line.replace(/\s+/g, ' ').trim())
    .filter(Boolean);
}

/** Close to what is typeset: a command is one sign, and what only lays a formula out is none. */
const signsOf = (tex: string) =>
  tex
    .replace(/\\(begin|end)\{.*?\}|\\(text\w*|math\w+|left|right|q?quad|[\\,;! ])(?![a-z])/g, '')
    .replace(/\\([a-z]+|.)/gi, '?')
    .replace(/[{}^_\s]|&amp;/g, '');

/** The characters that a reader sees, with one for each gap between words or lines. */
export const lengthOf = (text: string) => [...linesOf(text, signsOf).join(' ')].length;
