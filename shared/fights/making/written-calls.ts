// Finds a model's calls in an answer that it wrote as text, however it laid them out.
import JSON5 from 'json5';
import { withoutReasoning } from '../../outputs/reasoning.ts';
import { isRecord, nestsTooDeep, unwrapJson } from '../../platform/json.ts';
import type { ToolUse } from './workbench.ts';

/** Some chat templates open the block themselves, so the answer holds only its end. */
const FENCE = /```|~~~/;
const OPENING = String.raw`\[(?=\s*[{/])|\{(?=\s*(?:["'/]|\w+\s*:))`;
const WORD = String.raw`^[ \t*_#>\x60]*(look|finish)(?:\(\))?[ \t*_.!\x60]*\r?$`;
const VALUE_OR_WORD = new RegExp(`${OPENING}|${WORD}`, 'gim');
/** Brackets, and all that can hide one. A string that is left open ends with its line. */
const TOKEN = /"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?|\/\/.*|\/\*[^]*?(?:\*\/|$)|[[\]{}]/g;
const MENTIONS_OPERATION = /\bops?["']?\s*:/;
const SEVERAL_STAGES = /\bops["']?\s*:[^]*?\b(ops|caption)["']?\s*:/;
/** How many broken lists of stages are searched stage by stage. Each is read twice. */
const MOST_ENTERED = 4;

function endOfValue(text: string, start: number): number {
  let depth = 0;
  TOKEN.lastIndex = start;
  for (let token = TOKEN.exec(text); token; token = TOKEN.exec(text)) {
    if (token[0] === '[' || token[0] === '{') depth++;
    else if ((token[0] === ']' || token[0] === '}') && --depth === 0) return TOKEN.lastIndex;
  }
  return text.length;
}

function usesOf(value: unknown): ToolUse[] {
  if (Array.isArray(value)) {
    const isOperations = value.some((item) => isRecord(item) && 'op' in item && !('ops' in item));
    return isOperations ? [{ name: 'build', input: { ops: value } }] : value.flatMap(usesOf);
  }
  if (!isRecord(value)) return [];
  if ('ops' in value) return [{ name: 'build', input: value }];
  if ('op' in value) return [{ name: 'build', input: { ops: [value], loose: true } }];
  const name = value.name ?? value.tool;
  if (name === 'look' || name === 'finish') return [{ name, input: {} }];
  // A wrapper, such as {"calls": [...]} or {"name": "build", "arguments": "..."}.
  return Object.values(value).flatMap((inner) => usesOf(unwrapJson(inner)));
}

function usesIn(source: string): ToolUse[] {
  try {
    // Models write comments and trailing commas.
    const value: unknown = JSON5.parse(source);
    if (!nestsTooDeep(value)) return usesOf(value);
  } catch {
    // Broken JSON is reported below, unless it was only prose with a bracket in it.
  }
  return MENTIONS_OPERATION.test(source) ? [{ name: 'build', input: undefined }] : [];
}

/** Operations that stand alone, one after another, make one stage. */
function joinLoose(uses: ToolUse[]): ToolUse[] {
  const joined: ToolUse[] = [];
  for (const use of uses) {
    const open = joined.at(-1)?.input;
    const continues = open?.loose === true && use.input?.loose === true;
    if (continues && Array.isArray(open.ops)) open.ops.push(...[use.input?.ops].flat());
    else joined.push(use);
  }
  return joined;
}

function scan(part: string): ToolUse[] {
  // A word processor, or a chat window outside a code block, curls quotation marks. Markdown escapes brackets.
  const text = (part.includes('"') ? part : part.replace(/[“”]/g, '"')).replace(
    /\\([[\]_#])/g,
    '$1',
  );
  const found: ToolUse[][] = [];
  let entered = 0;
  VALUE_OR_WORD.lastIndex = 0;
  for (let match = VALUE_OR_WORD.exec(text); match; match = VALUE_OR_WORD.exec(text)) {
    if (match[1]) {
      found.push([{ name: match[1].toLowerCase(), input: {} }]);
    } else {
      const source = text.slice(match.index, endOfValue(text, match.index));
      const uses = usesIn(source);
      // One flaw in a list of stages should cost only its own stage, so the list is entered.
      const enters =
        uses.length > 0 &&
        !uses[0]?.input &&
        SEVERAL_STAGES.test(source) &&
        entered++ < MOST_ENTERED;
      VALUE_OR_WORD.lastIndex = match.index + (enters ? 1 : source.length);
      if (!enters) found.push(uses);
    }
  }
  return joinLoose(found.flat());
}

/** If a code fence holds a stage, whatever looks like one in the prose is only talk about it. */
export function writtenCalls(answer: string): ToolUse[] {
  const parts = withoutReasoning(answer).split(FENCE).map(scan);
  const isStage = ({ name }: ToolUse) => name === 'build';
  const fenced = parts.some((uses, index) => index % 2 === 1 && uses.some(isStage));
  return parts.flatMap((uses, index) =>
    fenced && index % 2 === 0 ? uses.filter((use) => !isStage(use)) : uses,
  );
}
