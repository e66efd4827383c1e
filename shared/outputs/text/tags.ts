// The HTML that models write in Markdown. A tag takes effect only if it is harmless and is being
// used. One that the answer speaks of, or lists as source, shows as written.
import type { Token, Tokens } from 'marked';

const names = (list: string) => list.split(/\s+/);

const PHRASES = names(`b strong i em u s del strike ins mark small big sub sup kbd code samp var tt
  cite q abbr span ruby rt rp`);
export const BLOCKS =
  names(`p div center blockquote ul ol li dl dt dd details summary hr h2 h3 h4 h5
  h6 table caption thead tbody tfoot tr th td`);
export const SHOWN_TAGS = [...PHRASES, ...BLOCKS, 'br'];
export const SHOWN_ATTRIBUTES = ['start', 'value', 'align', 'colspan', 'rowspan'];

/** Below the prompt and the side's name. */
export const headingTag = (depth: number) => `h${Math.min(depth + 1, 6)}`;

const STAND_INS: Record<string, string> = { a: 'u', font: 'span' };
const ATTRIBUTE = new RegExp(
  String.raw`\s(?:${SHOWN_ATTRIBUTES.join('|')})=("\w+"|'\w+'|\w+)`,
  'gi',
);

/** Undefined for a tag that could run, load or restyle something, or that no browser knows. */
export function harmlessTag(written: string) {
  const [, slash, given = ''] = /^<(\/?)([a-z\d]+)[\s/>]/.exec(written.toLowerCase()) ?? [];
  const name = /^h[1-6]$/.test(given) ? headingTag(Number(given[1])) : (STAND_INS[given] ?? given);
  if (!SHOWN_TAGS.includes(name)) return undefined;
  // Nobody can unfold a section on a big screen, and its words count as the answer's.
  const attributes = name === 'details' ? ' open' : (written.match(ATTRIBUTE)?.join('') ?? '');
  return { name, closes: !!slash, html: slash ? `</${name}>` : `<${name}${attributes}>` };
}

/** A tag that takes effect has the HTML for it. */
export type TagToken = Tokens.Tag & { shown?: string };

const rawOf = (tokens: Token[]) => tokens.map(({ raw }) => raw).join('');
/** What lies between two tags that are only named, as in "use <b> and </b>". */
const NAMED_PAIR = /^\s*(\.\.\.|…)?\s*$|^ (and|or|tags?|elements?)\b/;

function isNamedBreak(before = '', after = ''): boolean {
  return /\b(the|an?|use|using|like|as) $/i.test(before) || /^ (tag|element)/.test(after);
}

/** Gives effect to the tags of one run of text that are in use: a pair around words, or a break. */
export function showUsedTags(run: Token[], isHtmlBlock: boolean): void {
  const opened = new Map<string, { token: TagToken; html: string; at: number }[]>();
  for (const [at, token] of (run as TagToken[]).entries()) {
    const tag = token.type === 'html' && harmlessTag(token.raw);
    if (!tag) continue;
    const { name, closes, html } = tag;
    if (!opened.has(name)) opened.set(name, []);
    if (isHtmlBlock) token.shown = html;
    else if (name === 'br') {
      if (!isNamedBreak(run[at - 1]?.raw, run[at + 1]?.raw)) token.shown = '<br>';
    } else if (!closes) opened.get(name)?.push({ token, html, at });
    else {
      const opening = opened.get(name)?.pop();
      if (
        !opening ||
        NAMED_PAIR.test(rawOf(run.slice(opening.at + 1, Math.min(at, opening.at + 3))))
      )
        continue;
      [opening.token.shown, token.shown] = [opening.html, html];
    }
  }
}
