// One file of answers for each model, as AlpacaEval and Arena-Hard publish them.
import { possibleHeaders } from '../../platform/csv.ts';
import { groupsOf } from '../../platform/grouping.ts';
import { keyword } from '../../ratings/cells.ts';
import { nameKey } from '../../platform/names.ts';
import { MANIFEST_FILE } from '../manifest.ts';
import { FileProblem, quotedList, readText, type Folder } from './folder.ts';
import { checkSize } from './found.ts';
import { OUTPUT_COLUMNS, rowProblem, type OutputRow } from './output-table.ts';
import { isPromptsFile, readWordings } from './prompts-file.ts';
import { isTable, tableRows } from './table.ts';

const ALPACA_EVAL = /(?<=^|\/)([^/]+)\/model_outputs\.json$/i;
const ARENA_HARD = /(?<=^|\/)model_answer\/([^/]+)\.jsonl$/i;

/** The name on these benchmarks' own boards. Inside the file it may be a run's, or "example". */
const listedName = (path: string) => (ALPACA_EVAL.exec(path) ?? ARENA_HARD.exec(path))?.[1];

const fileName = (path: string) => path.replace(/^.*\/|\.\w+$/g, '');

const isQuestionsFile = (path: string) => /(^|\/)questions?\.(csv|jsonl?)$/i.test(path);

/** The files that lie where one of the two benchmarks puts a model's answers. */
export function publishedAnswerFiles(folder: Folder, isWanted: (model: string) => boolean) {
  const files = [...folder.files.keys()].filter((path) => listedName(path));
  const homeOf = (path: string) => path.replace(ALPACA_EVAL, '').replace(ARENA_HARD, '');
  const homes = [...new Set(files.map(homeOf))];
  if (homes.length > 1) {
    const message = `has answers in each of ${quotedList(homes)}. Give one of those folders`;
    throw new FileProblem({ file: folder.name, message });
  }
  const wanted = files.filter((path) => isWanted(listedName(path) ?? ''));
  // This comes before any is read, since AlpacaEval's are over 300 MB in all.
  checkSize(folder.name, wanted.length, 1);
  // With no model matched, one file goes on, so that the refusal is for the name and not the layout.
  return wanted.length > 0 ? wanted : files.slice(0, 1);
}

/** A JSON file is known by its keys and not by parsing, so that a broken one is named and not passed over. */
function columnsIn(path: string, text: string): string[][] {
  if (!/\.(json|jsonl|ndjson)$/i.test(path)) return possibleHeaders(text).map(({ names }) => names);
  if (!isTable(path) && !/^\s*\[/.test(text)) return [];
  return [[...text.matchAll(/"([\w ]+)"\s*:/g)].map(([, key = '']) => key)];
}

/** The same for files that lie side by side with one ending. */
const shelfOf = (path: string) => path.replace(/[^/]*(?=\.\w+$)/, '').toLowerCase();

/** Any other files that are lists of answers, and `odd` ones beside them, such as a table of scores. */
export async function otherAnswerFiles(folder: Folder) {
  const { prompt, id, output } = OUTPUT_COLUMNS;
  const needed = [
    [...prompt, ...id, 'messages'],
    [...output, 'choices', 'messages'],
  ];
  const isOfAnswers = (columns: string[]) =>
    needed.every((names) => names.some((name) => columns.includes(keyword(name))));
  const [files, others]: [string[], string[]] = [[], []];
  for (const path of folder.files.keys()) {
    if (!isTable(path) && !/\.json$/i.test(path)) continue;
    if (path === MANIFEST_FILE || isPromptsFile(path) || isQuestionsFile(path)) continue;
    const start = (await readText(folder, path).catch(() => '')).slice(0, 200_000);
    const isList = columnsIn(path, start).some((columns) => isOfAnswers(columns.map(keyword)));
    (isList ? files : others).push(path);
  }
  const shelves = new Set(files.map(shelfOf));
  return { files, odd: others.filter((path) => shelves.has(shelfOf(path))) };
}

export const NO_ANSWERS =
  'is no list of answers: each needs an output, and a prompt or a question_id';

async function rowsOfFile(folder: Folder, table: string, ownName: string): Promise<OutputRow[]> {
  const text = await readText(folder, table);
  const rows =
    tableRows(table, text, OUTPUT_COLUMNS, ['prompt', 'output']) ??
    tableRows(table, text, OUTPUT_COLUMNS, ['id', 'output']);
  if (!rows) throw new FileProblem({ file: table, message: NO_ANSWERS });
  const listed = listedName(table);
  return rows.map((row) => ({ ...row, table, model: listed ?? (row.model.trim() || ownName) }));
}

/** Every answer in these files, with its prompt's wording if that is kept in a file of questions. */
export async function rowsOfAnswers(folder: Folder, files: string[], promptsFile?: string) {
  const haveOneName = groupsOf(files, fileName).length === 1;
  const rows: OutputRow[] = [];
  for (const file of files) {
    const ownName = (haveOneName && file.split('/').at(-2)) || fileName(file);
    for (const row of await rowsOfFile(folder, file, ownName)) rows.push(row);
  }

  const isAbove = (path: string) => files[0]?.startsWith(path.replace(/[^/]*$/, ''));
  const questions =
    promptsFile ?? [...folder.files.keys()].filter(isQuestionsFile).findLast(isAbove);
  const names = rows.map(({ id, prompt }) => id || prompt);
  const wordings = questions ? await readWordings(folder, questions, names) : undefined;
  return rows.map((row) => {
    const { text = row.prompt, category } = wordings?.get(nameKey(row.id || row.prompt)) ?? {};
    if (text.trim() || !row.id) return { ...row, prompt: text, category: category ?? row.category };
    const lack = questions
      ? `which is not in ${questions}`
      : 'but no question.jsonl or --prompts file gives its wording';
    throw rowProblem(row, `answers question ${row.id}, ${lack}`);
  });
}
