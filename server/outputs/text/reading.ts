import { decodeHTML, decodeHTMLStrict } from 'entities';
import { readFormula } from '../../../shared/outputs/text/formulas.ts';
import { htmlOf } from '../../../shared/outputs/text/markdown.ts';

const FORMULA = /<span class="formula[^>]*>([^<]*)<\/span>/g;
const LINE_END = /<(?:br|\/?(?:p|div|li|tr|pre|h\d|summary|d[dt]))\b[^>]*>/g;

/** The lines that a reader sees, without Markdown's marks. `shownAs` gives the words for some TeX. */
export function linesOf(text: string, shownAs: (tex: string) => string): string[] {
  const words = htmlOf(text)
    .replace(FORMULA, (_, written: string) => {
      const { tex, displayed } = readFormula(written);
      return displayed ? `\n${shownAs(tex)}\n` : shownAs(tex);
    })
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

/** Most signs have the same name in TeX as in HTML. These do not. */
const SIGNS: Record<string, string> = {
  cdot: '·',
  infty: '∞',
  neq: '≠',
  to: '→',
  sqrt: '√',
  circ: '°',
  ldots: '…',
  dots: '…',
  cdots: '…',
};
const LAYOUT =
  /\\(begin|end)\{.*?\}|\\(text\w*|math\w+|left|right|boxed|displaystyle)(?![a-z])|&amp;/g;
const FRACTION = /\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}/g;

const signOf = (name: string) =>
  Object.hasOwn(SIGNS, name) ? SIGNS[name] : decodeHTMLStrict(`&${name};`).replace(/^&|;$/g, '');
const grouped = (part: string) => (/^[\w.]+$/.test(part) ? part : `(${part})`);

/** A formula as someone would type it on one line. */
export const typed = (tex: string) =>
  tex
    .replace(/\\(?:text|math)\w*\{([^{}]*)\}/g, '$1')
    .replace(LAYOUT, '')
    .replace(FRACTION, (_, above: string, below: string) => `${grouped(above)}/${grouped(below)}`)
    .replace(/(?<=[\^_]|\\sqrt)\{([^{}]*)\}/g, (_, part: string) => grouped(part))
    .replace(/\\(q?quad|[\\,;! ])|\s/g, ' ')
    .replace(/\\([a-z]+)|\\(.)|[{}]/gi, (_, name?: string, sign = '') =>
      name ? (signOf(name) ?? '') : String(sign),
    );

/** When it is typeset, a formula's spaces and the marks of its indices take no room. */
const signsOf = (tex: string) => typed(tex).replace(/[\^_\s]/g, '');

/** The characters that a reader sees, with one for each gap between words or lines. */
export const lengthOf = (text: string) => [...linesOf(text, signsOf).join(' ')].length;
