// A text as the HTML that a voter is shown. The server measures and previews the same HTML.
import { escapeUTF8 as escapeHtml } from 'entities/escape';
import { Parser, Renderer, type Tokens } from 'marked';
import { formulasIn, readFormula } from './formulas.ts';
import { markOf, MARKS, outsideCode, replaceSpans, spansOf, tokensOf } from './parsing.ts';
import { headingTag, type TagToken } from './tags.ts';

/** Products, powers and names, such as 2*3*4, x**2 and __init__, which would pass for emphasis. */
const NOT_EMPHASIS =
  /(?<=[a-z\d)])\*(?:(?=[a-z\d(])|\*(?=\d))|\b__(?:init|main|name|str|repr|[a-z]+(?=__[(.]\S))__/gi;

/** A cell of more letters than this holds a sentence, which should not be set a word to a line. */
const LONG_CELL = 30;

/** Models fence a letter or an essay too, whose lines are whole paragraphs. */
const SENTENCE = /(?: [\p{L}'’]+[,.]?){15}/u;

const listing = (text: string) => `<pre class="wrapped"><code>${escapeHtml(text)}</code></pre>`;

/** Nothing in a text may run, load or lead anywhere, so links and pictures become words. */
class AnswerRenderer extends Renderer {
  override html(token: Tokens.HTML | Tokens.Tag): string {
    const { block, text, shown, tokens } = token as TagToken & Pick<Tokens.Text, 'tokens'>;
    if (tokens) return this.parser.parseInline(tokens);
    return shown ?? (block ? listing(text.trimEnd()) : escapeHtml(text));
  }

  /** Lines that are only indented are far more often prose than code. */
  override code(token: Tokens.Code): string {
    if (token.codeBlockStyle) return listing(token.text);
    const isProse =
      /^(|te?xt|plaintext|markdown|md)$/.test(token.lang ?? '') && SENTENCE.test(token.text);
    return super.code(token).replace('<pre>', `<pre class="${isProse ? 'wrapped' : 'wide'}">`);
  }

  override image({ text }: Tokens.Image): string {
    return `<em>[${escapeHtml(text || 'image')}]</em>`;
  }

  override checkbox({ checked }: Tokens.Checkbox): string {
    return checked ? '☑ ' : '☐ ';
  }

  override link({ tokens }: Tokens.Link): string {
    return `<u>${this.parser.parseInline(tokens)}</u>`;
  }

  override heading({ tokens, depth }: Tokens.Heading): string {
    return `<${headingTag(depth)}>${this.parser.parseInline(tokens)}</${headingTag(depth)}>\n`;
  }

  /** Markdown would count on from the first number, even in a countdown or a list that restarts. */
  override list(list: Tokens.List): string {
    if (!list.ordered) return super.list(list);
    const written = list.items.map(({ raw }) => parseInt(raw));
    const numbers = new Set(written).size > 1 ? written : written.map((first, at) => first + at);
    const items = list.items.map((item, at) =>
      this.listitem(item).replace('<li', `<li value="${numbers[at]}"`),
    );
    return `<ol>${items.join('')}</ol>\n`;
  }

  override tablecell(cell: Tokens.TableCell): string {
    const html = super.tablecell(cell);
    return cell.text.length > LONG_CELL ? html.replace(/^<t./, '$& class="long"') : html;
  }
}

function formulaHtml(written: string): string {
  const kind = readFormula(written).displayed ? 'formula wide' : 'formula';
  return `<span class="${kind}">${escapeHtml(written)}</span>`;
}

function parsed(text: string): string {
  // Markdown would take the stars, underscores and backslashes of a formula for its own marks.
  const formulas = outsideCode(text, formulasIn(text));
  const marked = replaceSpans(text, formulas, markOf);
  const signs = outsideCode(marked, spansOf(marked, NOT_EMPHASIS));
  const escaped = replaceSpans(marked, signs, ({ written }) => written.replace(/[*_]/g, '\\$&'));
  return Parser.parse(tokensOf(escaped), { renderer: new AnswerRenderer() })
    .replace(MARKS, (_, at: string) => {
      const { index = 0, written = '' } = formulas[Number(at)] ?? {};
      const isQuoted = /^ *>/.test(text.slice(text.lastIndexOf('\n', index) + 1, index));
      return formulaHtml(isQuoted ? written.replace(/\n *>[ >]*/g, '\n') : written);
    })
    .replace(/(<span class="formula wide">[^<]*<\/span>)\s*<br>/g, '$1');
}

/** Formulas are left as written, each in a `.formula`. What may need more width has `.wide`. */
export function htmlOf(text: string): string {
  try {
    // The text's own, which must not pass for a formula's mark.
    return parsed(text.replaceAll('\ue000', '\ufffd'))
      .replace(/<table\b/g, '<div class="wide">$&')
      .replaceAll('</table>', '$&</div>');
  } catch {
    // It nests deeper than the parser can follow.
    return listing(text);
  }
}
