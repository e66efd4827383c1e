// A show from the same folder of outputs that a season takes.
import { lackBeside } from '../outputs/beside.ts';
import type { Kind } from '../outputs/kinds.ts';
import type { CheckedFile } from '../outputs/protocol.ts';
import { Refusal } from '../platform/errors.ts';
import { counted, plainLine, shortened } from '../platform/text.ts';
import type { Reading } from '../seasons/folder/drafts.ts';
import { refusalOf, type Folder } from '../seasons/folder/folder.ts';
import type { Problem } from '../seasons/manifest.ts';
import { kindOf } from '../seasons/plan.ts';
import { LONGEST_PROMPT, MAX_ROUNDS, type RoundOrder } from '../shows/hosting.ts';

export interface PairOfFiles {
  prompt: string;
  kind: Kind;
  builds: { model: string; file: string }[];
}

/** One round for each prompt. Of more than two outputs it takes the two models that have had fewest. */
export function pairsIn({ drafts, problems, warnings }: Reading) {
  if (problems.length > 0) throw refusalOf(problems);
  const notes = warnings.map(({ file, message }) => `${file} ${message}.`);
  const pairs: PairOfFiles[] = [];
  const turns = new Map<string, number>();
  for (const { plan, outputs } of drafts) {
    for (const { id, text } of plan.promptSet.prompts) {
      const made = plan.competitors.flatMap(({ id: competitor, name: model }) => {
        const output = outputs.find((each) => each.prompt === id && each.competitor === competitor);
        return output?.file && !output.failure ? { model, file: output.file } : [];
      });
      const had = ({ model }: { model: string }) => turns.get(model) ?? 0;
      const builds = made.sort((one, other) => had(one) - had(other)).slice(0, 2);
      if (builds.length < 2) continue;
      for (const build of builds) turns.set(build.model, had(build) + 1);
      pairs.push({
        prompt: shortened(text, LONGEST_PROMPT),
        kind: kindOf(plan),
        builds,
      });
    }
  }
  const left = pairs.splice(MAX_ROUNDS).length;
  if (left > 0)
    notes.push(
      `A show has ${MAX_ROUNDS} rounds at most, which leaves out ${counted(left, 'prompt')}.`,
    );
  return { pairs, warnings: notes };
}

/** Has every file checked before any is kept. `send` posts to the admin API. */
export async function uploadPairs(
  pairs: PairOfFiles[],
  folder: Pick<Folder, 'files'>,
  send: (path: string, file: Uint8Array) => Promise<CheckedFile>,
): Promise<{ rounds: RoundOrder[]; warnings: string[] }> {
  const wanted = pairs.flatMap(({ kind, builds }) => builds.map(({ file }) => ({ kind, file })));
  const read = async (file: string) => (await folder.files.get(file)?.read()) ?? new Uint8Array();
  const checked = new Map<string, CheckedFile>();
  const problems: Problem[] = [];
  for (const { kind, file } of wanted) {
    try {
      checked.set(file, await send(`/outputs/${kind}/check`, await read(file)));
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
      problems.push({ file, message: error.message.replace(/^This file /, '') });
    }
  }
  if (problems.length > 0) throw refusalOf(problems);
  const warnings: string[] = [];
  const notShown = new Set<string>();
  for (const { kind, file } of wanted) {
    const kept = await send(`/outputs/${kind}`, await read(file));
    const lack =
      kept.unshowable ?? (await lackBeside(file, kept, (path) => folder.files.has(path)));
    if (lack) notShown.add(file);
    const own = lack ? [`${lack}, so its round is left out`] : kept.warnings;
    warnings.push(...own.map((each) => `${file} ${each}.`));
  }

  const whole = pairs.filter(({ builds }) => builds.every(({ file }) => !notShown.has(file)));
  if (whole.length === 0 && notShown.size > 0)
    throw new Refusal('invalid', warnings.map(plainLine).join('\n'));
  const rounds = whole.map(({ builds, ...round }) => ({
    ...round,
    builds: builds.map(({ model, file }) => ({ model, sha256: checked.get(file)?.sha256 })),
  }));
  return { rounds: rounds as RoundOrder[], warnings };
}
