// The conversation of a Blender agent. It needs no tool calls, so it is the same with any provider.
import { withoutReasoning } from '../../outputs/reasoning.ts';
import { NO_ANSWER, type Message, type Reply } from '../../models/chat.ts';
import type { Turn } from './protocol.ts';
import { blocksIn, requestOf, WHAT_SURVIVES } from './script.ts';

export interface AgentLimits {
  turns: number;
  minutes: number;
  spendUsd: number;
  /** For each script. */
  seconds: number;
}

/** Turns in a row that run nothing. */
export const MAX_IDLE_TURNS = 3;

export function agentRequest(prompt: string, blenderVersion: string, limits: AgentLimits) {
  const instructions = [
    `Model what the user describes in Blender ${blenderVersion}, over several turns, starting from an empty scene.`,
    'In each turn, reply with one ```python code block. It runs headless on the scene as you left it.',
    'You then get what it printed, any error, a list of the objects and, if you take images, a plain render.',
    `A script has ${limits.seconds} seconds, bpy, bmesh, mathutils and numpy, and no network, files or other programs.`,
    'Your imports, top-level functions and variables last between turns. Classes, closures, BMesh objects and edit mode do not.',
    'When the model is done, reply with FINISH on a line of its own.',
    `You have ${limits.turns} turns, ${limits.minutes} minutes of your own time and $${limits.spendUsd} of tokens. At a limit, the scene is taken as it stands.`,
    'It is exported as GLB with its modifiers applied, so do not save, render or export.',
    WHAT_SURVIVES,
  ];
  return requestOf(instructions, prompt);
}

/** The word may stand inside Markdown's emphasis or code marks. */
const FINISH = /^[\s*_`]*FINISH(ED)?[\s*_`.!]*$/im;
const FINISH_AT_END = /\bFINISH[\s*_`.!]*$/;

/** What a reply asks for. `remark` tells the model where that is not what it may have meant. */
export function moveIn({ content, finishReason }: Reply) {
  if (finishReason === 'length') {
    const remark = 'That reply was cut off at the output limit, so nothing ran. Send less at once.';
    return { script: null, finishes: false, remark };
  }
  const words = withoutReasoning(content);
  const finishes = words.split('\n').some((line) => FINISH.test(line.slice(0, 100)));
  const [script = null, ...others] = blocksIn(words, 'python')
    .map((code) => code.replace(/^FINISH\s*$/m, ''))
    .filter((code) => code.trim());
  if (script === null) {
    const done = finishes || FINISH_AT_END.test(words.slice(-100));
    const remark = 'Nothing ran. Reply with one ```python code block, or with FINISH.';
    return { script, finishes: done, remark: done ? null : remark };
  }
  if (others.length === 0) return { script, finishes, remark: null };
  return { script, finishes: false, remark: 'Only the longest of your code blocks ran.' };
}

const VIEWS = 'From the front (-Y) and the right (+X); below, from above and at an angle.';

/** Only the latest render is sent, since some providers take few images in one request. */
export function conversationOf(opening: Message[], turns: Turn[], renderUrl?: string): Message[] {
  const messages = turns.flatMap(({ reply, told }, index): Message[] => [
    { role: 'assistant', content: reply.trim() ? reply : NO_ANSWER },
    {
      role: 'user',
      content:
        renderUrl && index === turns.length - 1
          ? [
              { type: 'text', text: `${told}\n\nThe render has flat base colours. ${VIEWS}` },
              { type: 'image_url', image_url: { url: renderUrl } },
            ]
          : told,
    },
  ]);
  return [...opening, ...messages];
}
