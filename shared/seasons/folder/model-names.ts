// How far a file's or a folder's name looks like a model's, which tells a folder's layout.
import { nameKey } from '../../platform/names.ts';

const anyOf = (words: string) => `(?:${words.trim().split(/\s+/).join('|')})`;

const VENDOR = anyOf(`openai anthropic google meta meta-llama mistralai x-ai xai deepseek
  deepseek-ai qwen alibaba moonshotai z-ai zhipu cohere nvidia microsoft amazon 01-ai stabilityai`);

/** These mean nothing but a model or its maker. */
const FAMILY = anyOf(`gpt chatgpt claude openai anthropic deepseek qwen qwq grok kimi glm chatglm
  mixtral codestral devstral magistral minimax nemotron dbrx olmo internlm baichuan wizardlm
  hunyuan doubao dall-?e midjourney sdxl stable-diffusion imagen ideogram meshy tripo o[134]`);

/** A prompt may have one of these names too: a llama is drawn, and a haiku is written. */
const ORDINARY_FAMILY = anyOf(`llama gemini gemma mistral opus sonnet haiku phi yi falcon vicuna
  alpaca zephyr command nova flux granite ernie codex copilot baseline finetuned checkpoint`);

const ENDING = anyOf(`mini nano lite flash turbo pro max plus ultra small medium large high low
  fast chat code coder instruct thinking reasoner preview latest r r1`);

const KNOWN_WORD = `(?:${FAMILY}|${ORDINARY_FAMILY}|${ENDING})`;

const SURE = new RegExp(
  [
    `^(?:${VENDOR}-)?${FAMILY}(?:-?${KNOWN_WORD})*(?:$|-?[a-z]?\\d)`,
    `^(?:${VENDOR}-)?${ORDINARY_FAMILY}-?(?:\\d+[.-]\\d|(?:\\d+-)?${KNOWN_WORD}(?:$|[-\\d]))`,
    // A count of parameters, as in "8x7b". A short name such as "question-2b" is not one.
    String.raw`[a-z].*-(?:\d+x)?[\d.]+b-|[a-z].*-(?:\d+x)?(?:[\d.]{2,}|[78])b$`,
    String.raw`^(?:model|llm)-?(?:\d+|-[a-z])$|-instruct(?:$|-)`,
  ].join('|'),
);
const POSSIBLE = new RegExp(`^${ORDINARY_FAMILY}-?\\d*$|[a-z]-?v?\\d\\.\\d`);

const IS_VENDOR = new RegExp(`^${VENDOR}$`);
export const isVendor = (name: string) => IS_VENDOR.test(nameKey(name));

/** Whether any step of a name such as `openai/gpt-4o` can hardly be anything but a model's. */
export const isModelName = (name: string) =>
  name.split('/').some((step) => SURE.test(nameKey(step)));

/** The share of these names that look like models'. A name that may be either counts half. */
export function modelShare(names: string[]): number {
  const likeness = (name: string) =>
    isModelName(name) ? 1 : POSSIBLE.test(nameKey(name)) ? 0.5 : 0;
  return names.reduce((sum, name) => sum + likeness(name), 0) / names.length;
}

/** What models are most often asked to draw, build or write, less what they are also named after. */
const SUBJECT =
  anyOf(`cat dog fox owl bird fish horse rabbit frog duck penguin pelican unicorn dragon
  butterfly elephant flower tree forest mountain sunset landscape island house castle tower bridge
  city lighthouse car boat ship train bicycle airplane logo icon portrait chart diagram map clock
  calculator calendar timer todo weather dashboard portfolio landing login website game snake tetris
  pong chess flappy breakout minesweeper sudoku maze ball solar fireworks animation simulation
  poem story essay letter email joke recipe riddle limerick translation`);

const NAMES_A_SUBJECT = new RegExp(`(?:^|-)${SUBJECT}s?(?:$|-(?!v\\d))`);
const ASKS =
  /^((prompt|question|task|problem|q|p)-?)?\d{1,3}$|^(an?|draw|write|make|create|build|how|what|why)-\p{L}{2}/u;

/** Numbered as questions are, worded as a request is, or about a usual subject. */
export const isPromptName = (name: string) =>
  ASKS.test(nameKey(name)) || (NAMES_A_SUBJECT.test(nameKey(name)) && !isModelName(name));
