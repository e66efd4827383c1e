import { stat } from 'node:fs/promises';
import { basename, dirname, join, parse, resolve } from 'node:path';
import { z } from 'zod';
import { writtenKindSchema } from '../../shared/outputs/protocol.ts';
import { plainLine } from '../../shared/platform/text.ts';
import { validate } from '../../shared/platform/validate.ts';
import { readFolder } from '../../shared/seasons/folder/drafts.ts';
import { LAYOUTS, refusalOf } from '../../shared/seasons/folder/folder.ts';
import { MANIFEST_FILE } from '../../shared/seasons/manifest.ts';
import { oneOf } from '../../shared/seasons/plan.ts';
import { askLayout } from './ask-layout.ts';
import { diskFile, readDiskFolder } from './disk-folder.ts';
import { asRefusal } from './season-import.ts';

export interface OutputFlags {
  prompts?: string;
  title?: string;
  kind?: string;
  layout?: string;
  model?: string[];
  unmask?: string[];
}

export const LAYOUT_HELP = `${LAYOUTS.join(', ')} (one prompt): how the folder's files are named (default: as their names show)`;

const flagsSchema = z.object({
  kind: writtenKindSchema.optional(),
  layout: z
    .string()
    .overwrite((layout) => layout.replace(/\.ext$/i, '').replace(/[\\-]/, '/'))
    .pipe(oneOf(LAYOUTS))
    .optional(),
});

/** Arena-Hard keeps its questions beside the folder of answers, and not in it. */
async function questionsBeside(source: string): Promise<string | undefined> {
  const path = join(source, '..', 'question.jsonl');
  const found =
    basename(resolve(source)) === 'model_answer' && (await stat(path).catch(() => false));
  return found ? path : undefined;
}

/** A folder of outputs, or a table of them. It says on standard error how it read them. */
export async function readOutputs(source: string, flags: OutputFlags) {
  const { kind, layout } = validate(flagsSchema, flags);
  const isFile = !(await stat(source)).isDirectory();
  const table = isFile && basename(source) !== MANIFEST_FILE ? basename(source) : undefined;
  const folder = await readDiskFolder(isFile ? dirname(source) : source, { table });
  if (table) folder.name = parse(table).name;
  if (process.stdin.isTTY && process.stderr.isTTY) folder.askLayout = askLayout;
  const promptsFile = flags.prompts ?? (await questionsBeside(source));
  if (promptsFile)
    folder.files.set(promptsFile, diskFile(promptsFile, (await stat(promptsFile)).size));
  const { title, model: models, unmask } = flags;
  const options = { table, promptsFile, kind, layout, title, models, unmask };
  const reading = await readFolder(folder, options).catch(asRefusal);
  if (reading.drafts.length === 0) throw refusalOf(reading.problems);
  if (reading.account) console.error(plainLine(reading.account));
  return { folder, reading };
}
