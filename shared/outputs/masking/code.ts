// Tells a Markdown answer's code from its prose, and a program's remarks from its statements.
import { after, before, spansOf, type Span } from './spans.ts';

const FENCE = /^[ \t>]*(?:[*+-] |\d+\. )?(`{3,}|~{3,})(?![`~])([^`]*)$/;
const PROSE_LANGUAGE = /^\s*(text|txt|plain(text)?|markdown|md)\s*$/i;
const INLINE = /(?<!`)(`{1,2})(?!`)[^`]{1,500}\1/g;
/** Code without a fence. Lists are indented too, so it must also look like code. */
const UNFENCED =
  /^(?: {4}|\t)\s*(?![\s*+-]|\d+\. ).*?(?:[={}]|\w\(|;$)|^\s*(?:import [\w.]+(?: as \w+)?|from [\w.]+ import .*)$/;

export function codeInMarkdown(text: string): Span[] {
  const spans: Span[] = [];
  let open: { fence: string; isCode: boolean } | undefined;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    const [, fence, language = ''] = FENCE.exec(line) ?? [];
    if (open && fence?.startsWith(open.fence) && !language.trim()) open = undefined;
    else if (!open && fence) open = { fence, isCode: !PROSE_LANGUAGE.test(language) };
    else if (open?.isCode ?? UNFENCED.test(line.slice(0, 200)))
      spans.push({ start, end: start + line.length });
    else
      for (const inline of spansOf(line, INLINE))
        spans.push({ start: start + inline.start, end: start + inline.end });
  }
  return spans;
}

/** In any language, so only a mark with spaces round it counts: `#include` and `https://` do not. */
const COMMENT =
  /(?:(?<!\S)(?:#|\/\*+)(?=\s)|(?<![\S])\/\/(?= )|^[ \t]{0,40}(?:\/\/|-- |\* )|<!--).*/gm;
const STRING =
  /"""[^]{0,2000}?"""|"(?:[^"\\\n]|\\.){0,300}"|'(?:[^'\\\n]|\\.){0,300}'|>[^<>\n]{1,300}<\//g;

export const commentsIn = (code: string) => spansOf(code, COMMENT);
export const stringsIn = (code: string) => spansOf(code, STRING);

/** In a string, "Welcome to Claude" is there to be read, but "gpt-4o" and "ollama run kimi" are code. */
export function isInSentence(code: string, { start, end }: Span): boolean {
  const [left, right] = [before(code, start, 3), after(code, end, 4)];
  const isWord = /(^|[\s"'>])$/.test(left) && !/^([(_/-]|\.\w)/.test(right);
  const hasNeighbour = /[\p{L},] $/u.test(left) || /^(['’]s)? \p{L}/u.test(right);
  return isWord && hasNeighbour && /\p{Lu}/u.test(code.slice(start, end));
}
