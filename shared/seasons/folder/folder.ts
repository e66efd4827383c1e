// A folder of outputs as the command and the console both see it: on a disk, or dropped on a page.
import { Refusal } from '../../platform/errors.ts';
import { MEGABYTE } from '../../outputs/size.ts';
import { compareCodeUnits, counted, plainLine, shortened } from '../../platform/text.ts';
import { readAsText } from '../../platform/text-files.ts';
import type { Problem } from '../manifest.ts';

export interface FolderFile {
  size: number;
  read(): Promise<Uint8Array>;
}

export interface Folder {
  name: string;
  /** Keyed by each file's path within the folder, with forward slashes. */
  files: Map<string, FolderFile>;
  /** Set if whoever brought the folder is there to be asked how it is laid out. */
  askLayout?: (question: LayoutQuestion) => Promise<Layout>;
}

/** `model` is one prompt, with a file or a folder for each model. */
export const LAYOUTS = ['model/prompt', 'prompt/model', 'model'] as const;
export type Layout = (typeof LAYOUTS)[number];

export const LAYOUT_NAMES: Record<Layout, string> = {
  'model/prompt': 'MODEL/PROMPT',
  'prompt/model': 'PROMPT/MODEL',
  model: 'MODEL alone, for one prompt',
};

export interface LayoutQuestion {
  /** Each layout that fits, with the models and the prompts that it gives. */
  choices: { layout: Layout; outcome: string }[];
  /** What is taken if nobody is asked. Undefined if the names speak against any guess. */
  usual?: Layout;
}

export const MOST_FILES = 100_000;
const LARGEST_TABLE_MB = 128;

/** Hidden files, such as the `._` twins that macOS adds to an archive, and what other systems leave. */
export const isStray = (path: string) =>
  /(^|\/)(\.|~\$|__MACOSX(\/|$)|node_modules(\/|$)|licen[cs]e(\.\w+)?$)/i.test(path);

/** No output, though it may give a prompt's wording. */
export const isReadme = (path: string) => /(^|\/)readme(\.[\w.-]+)?$/i.test(path);

/** A file that words the prompt of the folder that it lies in. */
export const isWordingFile = (path: string) => /(^|\/)prompt\.(md|txt)$/i.test(path);

/** Windows and macOS do not tell these spellings apart, so their users do not either. */
export const folded = (path: string) =>
  path
    .replaceAll('\\', '/')
    .replace(/(^|\/)(\.\/|\/)+/g, '$1')
    .normalize('NFC')
    .toLowerCase();

export class FileProblem extends Refusal {
  constructor(readonly problem: Problem) {
    super('invalid', `${problem.file}: ${problem.message}`);
  }
}

export async function readText({ files }: Folder, file: string): Promise<string> {
  const found = files.get(file);
  if (!found) throw new FileProblem({ file, message: 'is missing' });
  if (found.size > LARGEST_TABLE_MB * MEGABYTE) {
    throw new FileProblem({ file, message: `is over ${LARGEST_TABLE_MB} MB` });
  }
  return readAsText(await found.read(), (message) => new FileProblem({ file, message }));
}

const ITEMS_NAMED = 10;
export const LONGEST_QUOTED = 40;

export function quotedList(items: string[], most = ITEMS_NAMED): string {
  const named = items
    .slice(0, most)
    .map((item) => `"${shortened(plainLine(item), LONGEST_QUOTED)}"`);
  const more = items.length - named.length;
  return named.join(', ') + (more > 0 ? ` and ${more} more` : '');
}

export function refusalOf(problems: Problem[], advice?: string): Refusal {
  const lines = problems
    .toSorted((one, other) => compareCodeUnits(one.file, other.file))
    .map(({ file, message }) => plainLine(`${file}: ${message}`));
  const verdict = `${counted(problems.length, 'problem')}. Nothing was changed.`;
  return new Refusal('invalid', [...lines, advice ? `${verdict} ${advice}` : verdict].join('\n'));
}
