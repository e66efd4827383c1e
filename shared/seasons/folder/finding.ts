// Finds the outputs in a folder with no whole manifest: as files, in a table, or in answer files.
import { KIND_NAMES, kindOfFile, KINDS, type Kind } from '../../outputs/kinds.ts';
import { groupBy } from '../../platform/grouping.ts';
import { nameKey } from '../../platform/names.ts';
import { counted, shortened } from '../../platform/text.ts';
import type { Problem } from '../manifest.ts';
import {
  NO_ANSWERS,
  otherAnswerFiles,
  publishedAnswerFiles,
  rowsOfAnswers,
} from './answer-files.ts';
import { FileProblem, LAYOUT_NAMES, quotedList, type Folder, type Layout } from './folder.ts';
import { namesOf, type Found } from './found.ts';
import { foundInLayout } from './layout-evidence.ts';
import { isGrid } from './layouts.ts';
import { outputFiles } from './output-files.ts';
import { foundInRows, rowsOfTable } from './output-table.ts';
import { isPromptsFile } from './prompts-file.ts';
import { isTable } from './table.ts';

export interface FindOptions {
  /** A CSV or JSON Lines file in the folder that holds the outputs, or names them. */
  table?: string;
  promptsFile?: string;
  kind?: Kind;
  layout?: Layout;
  /** If any are given, the other models' outputs are passed over. */
  models?: string[];
}

interface Finding {
  found: Found[];
  /** How the folder was read, to follow "Read as". */
  how: string;
  /** What it lacks if it has no two outputs to compare. */
  needs: string;
  table?: string;
  layout?: Layout;
  /** Set if its wordings have yet to be read. */
  promptsFile?: string;
}

const NEEDS = {
  files:
    'It needs two models or more, as MODEL/PROMPT.ext or PROMPT/MODEL.ext with the same names for the same prompts. "--layout model" takes each file as one model\'s answer to a single prompt',
  rows: 'It needs rows from two models or more with the same prompt, or the same prompt_id',
};

/** Where most files have one ending that the arena does not know, that is the cause. */
function needsOfFiles({ files }: Folder): string {
  const unknown = [...files.keys()].filter((path) => !kindOfFile(path));
  const endings = groupBy(unknown, (path) => /\.\w+$/.exec(path)?.[0].toLowerCase() ?? null);
  const [ending] = [...endings].find(([, alike]) => alike.length > files.size / 2) ?? [];
  const known = KIND_NAMES.flatMap((kind) => KINDS[kind].extensions).join(', ');
  return ending
    ? `Most of its files are ${ending}, and the arena shows only ${known}`
    : NEEDS.files;
}

const isAmong = (names: string[], model: string) =>
  names.some((name) => [model, model.split('/').at(-1) ?? ''].map(nameKey).includes(nameKey(name)));

async function findAll(
  folder: Folder,
  options: FindOptions,
  described: string[],
  warnings: Problem[],
): Promise<Finding> {
  const { kind: asked, models = [] } = options;
  const atTop = [...folder.files.keys()].filter((path) => !path.includes('/'));
  const promptsFile =
    options.promptsFile ?? (options.table ? undefined : atTop.find(isPromptsFile));

  async function inTable(table: string): Promise<Finding> {
    const rows = await rowsOfTable(folder, table);
    if (!rows)
      throw new FileProblem({ file: table, message: 'needs the columns prompt, model and output' });
    const found = foundInRows(folder, rows, { asked }, warnings);
    return { found, how: 'a table', needs: NEEDS.rows, table, promptsFile };
  }
  async function inAnswers(files: string[]): Promise<Finding> {
    const rows = await rowsOfAnswers(folder, files, promptsFile);
    const found = foundInRows(folder, rows, { asked, oneKind: true }, warnings);
    return { found, how: counted(files.length, 'answer file'), needs: NEEDS.rows };
  }

  if (options.table) return inTable(options.table);
  const published = options.layout
    ? []
    : publishedAnswerFiles(folder, (model) => models.length === 0 || isAmong(models, model));
  if (published.length > 0) return inAnswers(published);

  const kinds = outputFiles(folder, asked);
  const others = kinds.filter(({ kind }) => kind !== 'voxels');
  if (!options.layout && !others.some(isGrid)) {
    const { files, odd } = await otherAnswerFiles(folder);
    const [first, second] = files;
    if (first && !second && atTop.includes(first) && (await rowsOfTable(folder, first)))
      return inTable(first);
    if (second) {
      warnings.push(
        ...odd.map((file) => ({ file, message: `is left out, since it ${NO_ANSWERS}` })),
      );
      return inAnswers(files);
    }
    // One model's answers cannot be judged alone, so what is wrong with the others is the cause.
    if (first && odd.length > 0) return inAnswers([first, ...odd]);
    const [table, ...more] = atTop.filter((path) => isTable(path) && !isPromptsFile(path));
    if (table && more.length === 0 && kinds.length === 0) return inTable(table);
  }

  // Beside outputs of any other kind, JSON is a generator's notes and not a voxel build.
  const hasOthers =
    others.some(isGrid) || (!kinds.some(isGrid) && others.some(({ files }) => files.length > 1));
  const hints = { promptsFile, models: described };
  const { layout, found } = await foundInLayout(
    folder,
    hasOthers ? others : kinds,
    options.layout,
    hints,
  );
  return { found, how: LAYOUT_NAMES[layout], needs: needsOfFiles(folder), layout, promptsFile };
}

/** `described` holds the models that a manifest tells of. */
export async function findOutputs(
  folder: Folder,
  options: FindOptions,
  described: string[],
): Promise<Finding & { warnings: Problem[] }> {
  const { kind: asked, models = [] } = options;
  const warnings: Problem[] = [];
  const finding = await findAll(folder, options, described, warnings);
  const all = namesOf(finding.found, 'model');
  const absent = models.filter((name) => !all.some((model) => isAmong([name], model)));
  if (absent.length > 0) {
    // Names are given whole, since they are there to be typed.
    const known = all.length > 1 ? `. It has ${shortened(all.join(', '), 300)}` : '';
    const message = `has no model called ${quotedList(absent)}${known}`;
    throw new FileProblem({ file: finding.table ?? folder.name, message });
  }
  const found = finding.found.filter(
    ({ kind, model }) =>
      (!asked || kind === asked) && (models.length === 0 || isAmong(models, model)),
  );
  return { ...finding, found, warnings };
}
