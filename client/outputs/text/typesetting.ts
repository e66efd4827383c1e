// KaTeX and its fonts are large, so only a text with a formula loads this.
import katex from 'katex';
import 'katex/contrib/mhchem';
import 'katex/dist/katex.css';
import { readFormula } from '../../../shared/outputs/text/formulas.ts';

/** Each is several times what the longest real answers need. */
const MOST = { letters: 4000, markup: 8_000_000 };

/** With a macro of its own, or a huge count of columns, a short formula could fill the memory. */
const UNBOUNDED =
  /\\([egx]?def|(future)?let|(re)?newcommand|providecommand)(?![a-z])|\\begin\s*\{[^}]*at\*?\}(?!\{\d\d?\})/;

/** LaTeX that models write and KaTeX lacks. */
const MACROS = { '\\label': '\\@firstoftwo{}', '\\mbox': '\\text', '\\textsc': '\\text' };

function markupOf(written: string): string | undefined {
  const { tex, displayed } = readFormula(written);
  if (tex.length > MOST.letters || UNBOUNDED.test(tex)) return undefined;
  // A bare percent sign would hide the rest of its line, and a price's sign would end the formula.
  const meant = tex
    .replace(/(?<=\d ?)%|(?<!\\)\$(?=\d)/g, '\\$&')
    .replace(/\{eqnarray(\*?)\}/g, '{align$1}');
  try {
    return katex.renderToString(meant, {
      displayMode: displayed,
      macros: { ...MACROS },
      maxSize: 20,
      strict: false,
      // What is not trusted would be set as an error in red. Failing shows it as written.
      trust: () => {
        throw new Error('Nothing in a text may load or lead anywhere.');
      },
    });
  } catch {
    return undefined;
  }
}

/** Typesets each `.formula`. One that does not parse stays as it was written. */
export function typeset(within: ParentNode): void {
  let spent = 0;
  for (const formula of within.querySelectorAll('.formula')) {
    const markup = markupOf(formula.textContent);
    if (!markup) continue;
    if ((spent += markup.length) > MOST.markup) return;
    // The content security policy refuses a style attribute, but lets a script set the same style.
    formula.innerHTML = markup.replaceAll(' style="', ' data-style="');
    for (const part of formula.querySelectorAll<HTMLElement>('[data-style]'))
      if (part.style) part.style.cssText = part.dataset.style ?? '';
  }
}
