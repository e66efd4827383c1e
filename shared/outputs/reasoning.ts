// Some models think aloud before they answer, between marks that a chat window would fold away.

const tag = (name: string) => [`<${name}>`, `</${name}>`] as const;

/** The opening and closing marks of each family of models, as patterns. */
const REASONING = [
  tag(String.raw`(?:\w+:)?think(?:ing)?`),
  ...['reason(?:ing)?', 'thoughts?', 'scratchpad'].map(tag),
  ['◁think▷', '◁/think▷'],
  [String.raw`\[think\]`, String.raw`\[/think\]`],
  [String.raw`<\|begin_of_thought\|>`, String.raw`<\|end_of_thought\|>`],
  [String.raw`<\|start_thinking\|>`, String.raw`<\|end_thinking\|>`],
  [String.raw`<\|channel>thought`, String.raw`<channel\|>`],
  [
    String.raw`(?:<\|start\|>assistant)?<\|channel\|>analysis<\|message\|>`,
    String.raw`(?:<\|end\|>)?(?:<\|start\|>assistant)?<\|channel\|>final<\|message\|>`,
  ],
];

/** What the same models put around the answer that follows. */
const ANSWER_OPENING =
  /^\s*<(?:answer|output|response|\|begin_of_solution\||\|start_response\|)>(?=[^]*<(?:\/(?:answer|output|response)|\|end_\w+\|)>\s*$)/i;
const ANSWER_CLOSING = /<(?:\/(?:answer|output|response)|\|end_\w+\|)>\s*$/i;

/** Some servers leave in the mark that ends a model's turn, and each family has its own. */
const END_OF_TURN =
  /<(?:\|(?:im_end|eot_id|eot|end|endoftext|end_of_text|end_of_turn(?:_token)?|return)\||end_of_turn|eos|｜end▁of▁sentence｜)>\s*$/i;
/** One family puts these round its final result. */
const BOXED = /<\|begin_of_box\|>([^]{0,2000}?)<\|end_of_box\|>/g;

/** Matched only to be passed over. A fence that never closes runs to the end. */
const CODE = String.raw`^[ \t>]*(?:(?:[-*+]|\d+[.)]) +)?(?<fence>\x60{3,}(?!.*\x60)|~{3,})[^]*?(?:^[ \t>]*\k<fence>|(?![^]))|\x60[^\x60\n]+\x60`;
const CODE_OR_MARK = `${CODE}|(?<mark>${REASONING.flat().join('|')})`;

/** A bare page or drawing is all code. */
const DOCUMENT = /^\s*<(!doctype|\?xml|html|svg)\b/i;
/** What follows a mark that a sentence only speaks of. */
const SPOKEN_OF = /^(?: ?(?:\.\.\.|…)? ?<\/\w+>\S* \p{Ll}| (?:tags?|blocks?|tokens?|and|is)\b)/u;

/** Where the reasoning that starts this text ends, if it ever does. */
function endOf(text: string, closing: string): number | undefined {
  const ends = text.matchAll(new RegExp(`${CODE}|(?<mark>${closing})`, 'gim'));
  // A draft may leave its fence open, which hides the true end.
  let end = new RegExp(`(?<!\x60)${closing}`, 'i').exec(text);
  for (const found of ends) {
    if (!found.groups?.mark) continue;
    end = found;
    break;
  }
  return end ? end.index + end[0].length : undefined;
}

/** A model's reply less its reasoning and its family's marks. It is empty if no answer came. */
export function withoutReasoning(written: string): string {
  const turn = written.replace(END_OF_TURN, '');
  if (DOCUMENT.test(turn)) return turn;
  const reply = turn.replace(BOXED, '$1');
  const marks = new RegExp(CODE_OR_MARK, 'gim');
  const spokenOf = new Set<string>();
  const unclosed = new Set<string>();
  let [answer, read] = ['', 0];
  for (let found = marks.exec(reply); found; found = marks.exec(reply)) {
    const mark = found.groups?.mark;
    if (!mark) continue;
    const isMark = (pattern: string) => new RegExp(`^${pattern}$`, 'i').test(mark);
    const [opening = '', closing = ''] = REASONING.find((pair) => pair.some(isMark)) ?? [];
    const [before, after] = [reply.slice(read, found.index), reply.slice(marks.lastIndex)];
    const lead = before.slice(-8);
    const startsLine = lead.endsWith('\n') || !/\S/.test(before);

    if (isMark(opening)) {
      const startsSentence = startsLine || /[.!?。！？] ?$/.test(lead);
      const opens = startsSentence && !SPOKEN_OF.test(after);
      const end = opens && !unclosed.has(closing) ? endOf(after, closing) : undefined;
      if (opens && end === undefined) unclosed.add(closing);
      // Further on, a lone <reason> or [Think] is more likely a blank to fill in, or a heading.
      const isCutShort = startsLine && (/<.*think/i.test(mark) || !/\S/.test(answer + before));
      if (end === undefined && !(opens && isCutShort)) spokenOf.add(closing);
      else {
        answer += before;
        read = marks.lastIndex += end ?? after.length;
      }
    } else {
      // Some chat templates write the opening themselves, so the reply holds only the end.
      const isAlone = startsLine && /^[ \t\r]*(\n|$)/.test(after);
      const isInSentence = /[\p{L}:,] $|['"“‘(\\]$/u.test(lead) && !/^\s*\n\s*\n/.test(after);
      if (!isAlone && (spokenOf.delete(closing) || isInSentence || SPOKEN_OF.test(after))) continue;
      const followsAnswer = read > 0 && !/\S/.test(after);
      answer = followsAnswer ? answer + before : '';
      read = marks.lastIndex;
    }
  }
  if (read === 0) return reply;
  answer += reply.slice(read);
  if (!ANSWER_OPENING.test(answer)) return answer.trim();
  return answer.replace(ANSWER_OPENING, '').replace(ANSWER_CLOSING, '').trim();
}
