// Reads a text as Markdown, but for the rules by which Markdown would lose or change a model's words.
import { Lexer, Tokenizer, type Token, type Tokens } from 'marked';
import type { Span } from './formulas.ts';
import { BLOCKS, harmlessTag, showUsedTags } from './tags.ts';

const BLOCK_NAMES = [...BLOCKS, 'h1'].join('|');
/** Markdown would also make a block of any tag alone on its line, such as <answer> or <br>. */
const OPENS_BLOCK = new RegExp(
  String.raw`^ *(?:<[!?]|</?(?:${BLOCK_NAMES}|html|head|body|script|style|pre|svg)[\s>/]|<(?!br).*\n\s*<(?!br))`,
  'i',
);
const AROUND_BLOCK_TAG = new RegExp(String.raw`\s{0,40}(</?(?:${BLOCK_NAMES})\b[^<>]*>)\s*`, 'gi');
const TAGS = /<[/!?]?[a-z-][^<>]*>?/gi;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;
/** Every row gets them all, so one very long row could multiply a table's size. */
const MOST_ADDED_COLUMNS = 10;

class AnswerTokenizer extends Tokenizer {
  /** Whether the answer is about HTML, so that its blocks of HTML are listings. */
  private listsSource: boolean;

  constructor(private readonly whole: string) {
    super();
    this.listsSource = /\bhtml\b/i.test(whole);
  }

  override html(source: string) {
    const block = OPENS_BLOCK.test(source) ? super.html(source) : undefined;
    if (!block) return undefined;
    const { raw } = block;
    this.listsSource ||= !raw.match(TAGS)?.every(harmlessTag);
    if (this.listsSource) return block;
    return { ...block, tokens: this.lexer.inline(raw.replace(AROUND_BLOCK_TAG, '$1')) };
  }

  /** After <code> or <script>, even in a sentence about them, Markdown would stop escaping text. */
  override tag(source: string) {
    const tag = super.tag(source);
    Object.assign(this.lexer.state, { inRawBlock: false }, tag && { inLink: false });
    return tag;
  }

  /** Unless a link uses it, a line such as "[1]: address" or "[Name]: Ada" is there to be read. */
  override def(source: string) {
    const definition = super.def(source);
    const label = definition && /\[.*?\]/s.exec(definition.raw)?.[0];
    return label && this.whole.includes(`]${label}`) ? definition : undefined;
  }

  /** Markdown would drop the cells for which the head has no column, and part one at a bar in code. */
  override table(source: string) {
    const raw = this.rules.block.table.exec(source)?.[0];
    if (!raw?.includes('|')) return undefined;
    const rows = raw.replace(/`[^`\n]+`/g, (code) => code.replace(/\\?\|/g, '\\|')).split('\n');
    const bare = rows.map((row) => row.trim().replace(/^\||(?<!\\)\|$/g, ''));
    const counts = bare.map((row) => row.split(/(?<!\\)\|/).length);
    const columns = Math.min(Math.max(...counts), MOST_ADDED_COLUMNS + (counts[0] ?? 0));
    const widened = rows.map((row, at) => {
      const missing = columns - (counts[at] ?? 0);
      return at > 1 || missing <= 0 ? row : `|${bare[at]}${(at ? '|-' : '| ').repeat(missing)}|`;
    });
    const table = super.table(widened.join('\n'));
    return table && { ...table, raw: raw.trimEnd() };
  }

  /** One tilde means "about" or a range, as in 3~5. */
  override del(source: string, masked: string, before?: string) {
    return source.startsWith('~~') ? super.del(source, masked, before) : undefined;
  }

  /** Markdown wants a space after bold that ends in punctuation, and CJK is written without any. */
  override emStrong(source: string, masked: string, before = '') {
    const [raw, text, after = ''] =
      /^\*\*(?!\s)([^*\n]+)(?<!\s)\*\*(?!\*)(?=(.?))/u.exec(source) ?? [];
    if (!raw || !text || !CJK.test(before + text + after))
      return super.emStrong(source, masked, before);
    return { type: 'strong' as const, raw, text, tokens: this.lexer.inlineTokens(text) };
  }
}

/** Every list of tokens that lie side by side, with the token that holds it. */
function* runsIn(run: Token[], holder?: Token): Generator<[Token[], Token | undefined]> {
  yield [run, holder];
  for (const token of run) {
    const { header = [], rows = [] } = token as Partial<Tokens.Table>;
    const cells = [header, ...rows].flat().map(({ tokens }) => tokens);
    for (const inner of [(token as Tokens.Text).tokens, (token as Tokens.List).items, ...cells])
      if (inner) yield* runsIn(inner, token);
  }
}

export function tokensOf(text: string): Token[] {
  const tokenizer = new AnswerTokenizer(text);
  const tokens = Lexer.lex(text, { gfm: true, breaks: true, tokenizer });
  for (const [run, holder] of runsIn(tokens)) showUsedTags(run, holder?.type === 'html');
  return tokens;
}

export const MARKS = /\ue000(\d+)\ue001/g;
/** Holds a span's place while the text is parsed, in characters that mean nothing to Markdown. */
export const markOf = (_: Span, at: number) => `\ue000${at}\ue001`;

/** The spans are in order, and do not overlap. */
export function replaceSpans(text: string, spans: Span[], by: (span: Span, at: number) => string) {
  let [made, read] = ['', 0];
  for (const [at, span] of spans.entries()) {
    made += text.slice(read, span.index) + by(span, at);
    read = span.index + span.written.length;
  }
  return made + text.slice(read);
}

/** Leaves out the spans that lie in code. Only the parser knows where that is, so it is asked. */
export function outsideCode(text: string, spans: Span[]): Span[] {
  if (spans.length === 0) return spans;
  const inCode = new Set<number>();
  for (const [run] of runsIn(tokensOf(replaceSpans(text, spans, markOf)))) {
    for (const token of run) {
      if (!['code', 'codespan', 'html'].includes(token.type) || 'tokens' in token) continue;
      for (const [, at] of token.raw.matchAll(MARKS)) inCode.add(Number(at));
    }
  }
  return spans.filter((_, at) => !inCode.has(at));
}

export const spansOf = (text: string, pattern: RegExp): Span[] =>
  [...text.matchAll(pattern)].map(({ index, 0: written }) => ({ index, written }));
