import { groupBy } from '../../platform/grouping.ts';
import { isRecord, unwrapJson } from '../../platform/json.ts';
import { nameKey } from '../../platform/names.ts';
import { plainLine } from '../../platform/text.ts';
import { FileProblem, isReadme, isWordingFile, readText, type Folder } from './folder.ts';
import { mentions } from './names.ts';
import { tableRows } from './table.ts';

/** Each prompt's full wording, by the key of its files' name. */
type Wordings = Map<string, { text: string; category?: string }>;

/** A workbook counts, so that it is refused with advice and not passed over. */
export const isPromptsFile = (path: string) =>
  /^prompts\.(csv|tsv|json|jsonl|txt|md|xlsx?)$/i.test(path);

const COLUMNS = {
  id: ['id', 'prompt_id', 'question_id', 'uid', 'name', 'file', 'filename', 'slug', 'key'],
  text: ['text', 'wording', 'prompt', 'question', 'instruction'],
  category: ['category'],
};

type Line = { id: string; text: string; category?: string };

function linesOf(file: string, text: string, known: Set<string>): Line[] | undefined {
  const json = /\.json$/i.test(file) ? unwrapJson(text) : undefined;
  if (isRecord(json)) {
    return Object.entries(json).flatMap(([id, text]) =>
      typeof text === 'string' ? { id, text } : [],
    );
  }
  if (Array.isArray(json) && json.every((text) => typeof text === 'string')) {
    return json.map((text, at) => ({ id: String(at + 1), text }));
  }
  if (!/\.(txt|md)$/i.test(file)) {
    // With "prompt" and "text" side by side, the first is the name.
    const named = { ...COLUMNS, id: [...COLUMNS.id, 'prompt'] };
    const rows = tableRows(file, text, named, ['id', 'text']);
    return rows?.map((row, at) => (row.id === row.text ? { ...row, id: String(at + 1) } : row));
  }
  const lines = text.split(/\r\n?|\n/).filter((line) => line.trim() && !/^#+ /.test(line));
  return lines.map((line, at) => {
    const [, id = '', rest = ''] =
      /^(?:[-*] )?(.+?)\s*(?::|\t|：| = |\. )\s*(.+)$/.exec(line) ?? [];
    return known.has(keyOf(id)) ? { id, text: rest } : { id: String(at + 1), text: line };
  });
}

/** Without a file's ending, or the ".0" that spreadsheets put after a whole number. */
const keyOf = (id: string) => nameKey(id.replace(/\.(?!\d+$)\w{2,4}$|(?<=^\d+)\.0+$/, ''));

/** A table of names and wordings, a JSON object, lines of "name: wording", or a line for each number. */
export async function readWordings(
  folder: Folder,
  file: string,
  names: string[],
  /** Set if the one prompt has no name of its own, so that a file's only wording must be its. */
  takesAny = false,
): Promise<Wordings> {
  const known = new Set(names.map(nameKey));
  const text = await readText(folder, file);
  let lines = linesOf(file, text, known);
  if (takesAny && /\.(txt|md)$/i.test(file) && !lines?.some(({ id }) => known.has(keyOf(id))))
    lines = [{ id: '', text: text.replace(/^index: /i, '') }];
  if (!lines) throw new FileProblem({ file, message: 'needs the columns id and prompt' });
  const wordings: Wordings = new Map();
  for (const { id, text, category = '' } of lines) {
    const only = takesAny && lines.length === 1 ? nameKey(names[0] ?? '') : '';
    const key = [nameKey(id), keyOf(id), nameKey(text), only].find((each) => known.has(each));
    if (!key || !text.trim()) continue;
    if (wordings.has(key)) throw new FileProblem({ file, message: `gives ${id} twice` });
    wordings.set(key, { text: text.trim(), category: plainLine(category) || undefined });
  }
  if (wordings.size > 0) return wordings;
  const example = `${names[0]}: its full wording`;
  throw new FileProblem({
    file,
    message: `names none of the outputs' files. A line reads "${example}"`,
  });
}

/** What stands under a heading such as "## Original Prompt", without a fence or a quote around it. */
function promptSection(readme: string): string | undefined {
  const heading = /^(#+)[^\w\n]*(?:\w+ )?prompt[^\w\n]*\n/im.exec(readme);
  if (!heading) return undefined;
  const below = readme.slice(heading.index + heading[0].length);
  const end = new RegExp(`^(#{1,${heading[1]?.length}} |---)`, 'm');
  return /^\s*```.*\n([^]*?)\n```/.exec(below)?.[1] ?? below.split(end)[0]?.replace(/^> ?/gm, '');
}

/**
 * The wording that each of these folders gives: its `prompt.txt`, or that section of its README.
 * A section that names one of the `models` is about the results too, and is not for voters.
 */
export async function ownWordings(folder: Folder, homes: string[], models: string[] = []) {
  const sources = [...folder.files.keys()].filter((path) => isWordingFile(path) || isReadme(path));
  const byHome = groupBy(sources, (path) => path.split('/').slice(0, -1).join('/'));
  const wordings = new Map<string, string>();
  for (const home of new Set(homes)) {
    const own = byHome.get(home) ?? [];
    const file = own.find(isWordingFile) ?? own.find((path) => /\.md$/i.test(path));
    if (!file) continue;
    const text = (await readText(folder, file)).replace(/\r\n?/g, '\n');
    const wording = (isWordingFile(file) ? text : promptSection(text))?.trim();
    if (wording && (isWordingFile(file) || !models.some((model) => mentions(wording, model))))
      wordings.set(home, wording);
  }
  return wordings;
}
