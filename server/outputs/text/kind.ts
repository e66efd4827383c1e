import { withoutReasoning } from '../../../shared/outputs/reasoning.ts';
import { outsideCode, replaceSpans, spansOf } from '../../../shared/outputs/text/parsing.ts';
import type { OutputKind } from '../kind.ts';
import { badFile, textOf } from '../limits.ts';
import { sheetOf } from '../rendering.ts';
import { lengthOf, linesOf, typed } from './reading.ts';

const FRONT_MATTER = /^---\n(?:[\w-]+:.*\n(?:[ \t-].*\n)*)+---\n/;
/** The head of a post or a letter is part of the answer. Any other is a note of how it was made. */
const WRITTEN_HEAD = /^(title|subject):/im;
const OTHER_FIELD =
  /^(?!(title|subtitle|subject|to|from|cc|date|description|summary|tags|categories|layout|slug|draft):)[\w-]+:/im;
/** One that opens inside a line ends within its paragraph, or it is only a sentence about comments. */
const COMMENT = /<!--(?<=^ *<!--)(?:(?!<!--)[^])*?-->|<!--(?:(?!\n\n|<!--)[^])*?-->/gm;
/** Unseen marks can sign a text. Joiners stay, since some scripts and emoji need them. */
const UNSEEN = /[\u00ad\u200b\u2060-\u2064\ufeff\u{e0001}]/gu;

function withoutNotes(text: string): string {
  const comments = outsideCode(text, spansOf(text, COMMENT));
  return replaceSpans(text, comments, () => '');
}

const shownHead = (head: string) =>
  WRITTEN_HEAD.test(head) && !OTHER_FIELD.test(head) ? `\`\`\`yaml\n${head}\`\`\`\n` : '';

/** What voters get of it, before its names are masked. */
function answerIn(original: Uint8Array): string {
  const reply = textOf(original)
    .replace(/\r\n?/g, '\n')
    .replace(UNSEEN, '')
    .replace(FRONT_MATTER, shownHead);
  const answer = withoutReasoning(reply);
  if (!answer && reply) throw badFile('has reasoning and no answer: record it as a failure');
  const text = withoutNotes(answer)
    .replace(/^\s*\n/, '')
    .trimEnd();
  if (!text) throw badFile('has no text: record it as a failure');
  return text;
}

export default {
  prepare(original, mask) {
    const text = answerIn(original);
    return { copy: Buffer.from(mask.inProse(text)), measures: { length: lengthOf(text) } };
  },

  check: (original) => void answerIn(original),

  preview: (copy, size) => sheetOf(linesOf(textOf(copy), typed), size),
} satisfies OutputKind;
