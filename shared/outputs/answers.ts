// How a model makes each kind. For one answer: what it is told, and where the file is in its reply.
import { KIND_NAMES, KINDS, type Kind } from './kinds.ts';
import { withoutReasoning } from './reasoning.ts';
import { largestMb, MEGABYTE } from './size.ts';

/** A fence that never closes runs to the reply's end. */
const CODE_BLOCK = /^( {0,3})(`{3,})([^\n`]*)\n([^]*?)(?:^ {0,3}\2`*[ \t\r]*$|(?![^]))/gm;

/** Longest first, since a reply may also quote a line or two. */
export function codeBlocks(reply: string): { label: string; code: string }[] {
  return [...reply.matchAll(CODE_BLOCK)]
    .map(([, indent = '', , label = '', code = '']) => ({
      label: label.trim(),
      code: code.replace(new RegExp(`^${indent}`, 'gm'), ''),
    }))
    .sort((one, other) => other.code.length - one.code.length);
}

/** Finds markup from its opening tag to its last closing one, in the longest code block or in the prose. */
const markupFrom = (opening: RegExp, closing: string) => (reply: string) => {
  const answer = withoutReasoning(reply);
  const source = codeBlocks(answer).find(({ code }) => opening.test(code))?.code ?? answer;
  const start = source.search(opening);
  const end = source.lastIndexOf(closing);
  return start < 0 ? '' : source.slice(start, end > start ? end + closing.length : undefined);
};

/** The reasoning is published with the original, unless that would take it past the limit. */
function textIn(reply: string): string {
  const answer = withoutReasoning(reply).trim();
  const fits = new TextEncoder().encode(reply).length <= largestMb('text', 0) * MEGABYTE;
  return answer && fits ? reply.trim() : answer;
}

interface AnswerRules {
  told: string;
  fileIn: (reply: string) => string;
}

export const ANSWERS: Partial<Record<Kind, AnswerRules>> = {
  drawing: {
    told:
      'Draw what the user describes, as one SVG with a viewBox, in one ```svg code block. ' +
      'Scripts and anything outside the file are removed.',
    fileIn: markupFrom(/<(!doctype svg|svg)[\s>]/i, '</svg>'),
  },
  page: {
    told:
      'Make a web page for what the user describes, as one HTML file in one ```html code block. ' +
      'It runs with no network, so put all of its styles, scripts and pictures in the file. ' +
      'It is seen at phone and at desktop width.',
    fileIn: markupFrom(
      /<(!doctype html|html|head|body|style|link|script|main|header|nav|section|div|canvas|h1)[\s>]/i,
      '</html>',
    ),
  },
  text: {
    told:
      "Answer the user's message in Markdown. If it only names a subject, write a short piece on " +
      'it. Your whole reply is what is judged.',
    fileIn: textIn,
  },
};

/** By calls that build it in stages, or in one answer. Undefined if no roster model can make the kind. */
export function madeBy(kind: Kind): 'calls' | 'answer' | undefined {
  return KINDS[kind].hasCalls ? 'calls' : ANSWERS[kind] && 'answer';
}
export const MAKEABLE_KINDS = KIND_NAMES.filter(madeBy);

/** The same for every model. The prompt is a message of its own, word for word. */
export function answerRequest(kind: Kind, prompt: string) {
  const blind = 'People will judge it blind, so never name or hint at yourself or your maker.';
  return [
    { role: 'system' as const, content: `${ANSWERS[kind]?.told} ${blind}` },
    { role: 'user' as const, content: prompt },
  ];
}

/** The file in a reply, or '' if it holds none. A draft in the model's reasoning is never taken. */
export function fileInAnswer(kind: Kind, reply: string): string {
  return ANSWERS[kind]?.fileIn(reply) ?? '';
}
