// Turns a folder into the seasons that it holds: one for each kind, since kinds are never mixed.
import { ANSWERS } from '../../outputs/answers.ts';
import { KIND_NAMES, kindOfFile, pluralOf, type Kind } from '../../outputs/kinds.ts';
import { withoutReasoning } from '../../outputs/reasoning.ts';
import { largestMb, MEGABYTE } from '../../outputs/size.ts';
import { isRecord } from '../../platform/json.ts';
import { nameKey } from '../../platform/names.ts';
import { counted, plainLine, shortened } from '../../platform/text.ts';
import { MANIFEST_FILE, slotOfEntry, type Entry, type Problem } from '../manifest.ts';
import { kindOf, missingSlots, type Plan } from '../plan.ts';
import { findOutputs, type FindOptions } from './finding.ts';
import {
  FileProblem,
  isReadme,
  isWordingFile,
  LONGEST_QUOTED,
  quotedList,
  readText,
  type Folder,
} from './folder.ts';
import { checkSize, firstBy, hasMatchup, namesOf, outcomeOf, type Found } from './found.ts';
import { filesOfKind, matchFiles, parseManifest, readManifestJson } from './manifest-file.ts';
import { isModelName } from './model-names.ts';
import { asciiSlug, idOf, mentions, shortHash, wordingOf } from './names.ts';
import { outputFiles } from './output-files.ts';
import { readWordings } from './prompts-file.ts';

export interface Draft {
  plan: Plan;
  outputs: Entry[];
  /** Set if nobody chose its id, so that another may be taken. */
  unnamed?: boolean;
}

export interface Reading {
  drafts: Draft[];
  problems: Problem[];
  warnings: Problem[];
  /** A sentence on how a folder with no whole manifest was read, for whoever brought it to check. */
  account?: string;
  /** Those of a manifest that could not be read, which are checked all the same. */
  unclaimed?: { kind: Kind; files: string[] };
}

export interface ReadOptions extends FindOptions {
  title?: string;
  /** Words to leave unmasked, beside those that a manifest lists. */
  unmask?: string[];
}

/** A manifest's JSON, whole or not, with these words among its `unmasked`. */
export function withUnmasked(json: unknown, words: string[] = []): unknown {
  if (words.length === 0) return json;
  const { unmasked = [], ...rest } = isRecord(json) ? json : {};
  return { ...rest, unmasked: [unmasked, words].flat() };
}

/** A whole manifest. One that states no kind is of GLBs, unless all of its files are of one other. */
export function readWithManifest(folder: Folder, json: unknown, withOutputs = true): Reading {
  const problems: Problem[] = [];
  const manifest = parseManifest(json, problems);
  const kinds = outputFiles(folder)
    .filter(({ files }) => files.some(({ file }) => file.includes('/')))
    .map(({ kind }) => kind);
  const [only, ...more] = kinds.filter((kind) => kind !== 'voxels' || kinds.length === 1);
  const ofTools = manifest?.competitors.every(({ path }) => path);
  const stated =
    manifest?.kind ?? (more.length === 0 && only !== 'glb' && !ofTools ? only : undefined);
  const kind = kindOf({ kind: stated });
  const files = withOutputs ? filesOfKind(folder, kind, manifest?.outputs) : [];
  if (!manifest) return { drafts: [], problems, warnings: [], unclaimed: { kind, files } };
  const { outputs: listed, ...plan } = { ...manifest, ...(stated && { kind: stated }) };
  const outputs = withOutputs ? matchFiles(plan, listed, files, problems) : [];
  return { drafts: [{ plan, outputs }], problems, warnings: [], unclaimed: { kind, files } };
}

const competitorsIn = (extras: unknown) =>
  isRecord(extras) && Array.isArray(extras.competitors) ? extras.competitors.filter(isRecord) : [];

const namesIn = ({ id, name }: Record<string, unknown>) =>
  [id, name].filter((each) => typeof each === 'string');

function planOf(found: Found[], extras: unknown) {
  const prompts = firstBy(found, 'prompt').map(({ prompt, wording, category }) => ({
    id: idOf(prompt),
    text: wording,
    category,
  }));
  const toldOf = (model: string) =>
    competitorsIn(extras).find((told) => namesIn(told).map(nameKey).includes(nameKey(model)));
  const competitors = namesOf(found, 'model').map((model) => ({
    name: shortened(plainLine(model), 80),
    ...toldOf(model),
    id: idOf(model),
  }));
  const version = shortHash(JSON.stringify(prompts.map(({ id, text }) => [id, text])));
  return { ...(isRecord(extras) && extras), promptSet: { version, prompts }, competitors };
}

/** A reply that was saved as it came may be a bare line break, or reasoning that ran out of room. */
async function lacksAnswer(folder: Folder, kind: Kind, file: string): Promise<boolean> {
  const size = folder.files.get(file)?.size ?? 0;
  if (size === 0) return true;
  if (!(kind in ANSWERS) || size > largestMb(kind, 0) * MEGABYTE) return false;
  // The check of each file says what is wrong with one that cannot be read.
  const reply = await readText(folder, file).catch(() => undefined);
  return reply !== undefined && !withoutReasoning(reply).trim();
}

async function entriesOf(found: Found[], folder: Folder, problems: Problem[]): Promise<Entry[]> {
  const entries = new Map<string, Entry>();
  for (const { model, prompt, kind, file } of found) {
    const slot = { competitor: idOf(model), prompt: idOf(prompt) };
    const twin = entries.get(JSON.stringify(slot))?.file;
    if (!file || (await lacksAnswer(folder, kind, file))) continue;
    if (twin)
      problems.push({
        file,
        message: `is a second output for the same model and prompt as ${twin}`,
      });
    else entries.set(JSON.stringify(slot), { ...slot, file });
  }
  return [...entries.values()];
}

/** Gives each prompt the wording and the category that a prompts file has for it. */
async function worded(
  folder: Folder,
  found: Found[],
  file: string,
  isOnePrompt: boolean,
  warnings: Problem[],
) {
  const wordings = await readWordings(folder, file, namesOf(found, 'prompt'), isOnePrompt);
  const unworded = firstBy(found, 'prompt')
    .filter(
      ({ prompt, wording }) => !wordings.has(nameKey(prompt)) && wording === wordingOf(prompt),
    )
    .map(({ prompt }) => prompt);
  if (unworded.length > 0) {
    const message = `has no wording for ${shortened(unworded.join(', '), 200)}, so voters see the name`;
    warnings.push({ file, message });
  }
  return found.map((each) => {
    const { text = each.wording, category = each.category } =
      wordings.get(nameKey(each.prompt)) ?? {};
    return { ...each, wording: text, category };
  });
}

/** One prompt with no wording is shown by its folder's name, which was seldom meant for voters. */
function checkFolderName(found: Found[], file: string, warnings: Problem[]): void {
  const [{ prompt = '', wording = '' } = {}] = found;
  if (wording !== wordingOf(prompt)) return;
  const advice = 'Put its wording in prompt.txt beside the outputs';
  if (isModelName(prompt) || namesOf(found, 'model').some((model) => mentions(prompt, model))) {
    const message = `would show voters a model's name, "${wording}", as the prompt. ${advice}`;
    throw new FileProblem({ file, message });
  }
  warnings.push({ file, message: `shows voters "${wording}" as the prompt. ${advice}` });
}

/** Names the files that have a judged kind's ending and were taken for reports, galleries or the like. */
function passedOver(folder: Folder, found: Found[], promptsFile?: string): string {
  const kinds = new Set<Kind | undefined>(found.map(({ kind }) => kind));
  const used = new Set([...found.map(({ file }) => file), promptsFile, MANIFEST_FILE]);
  const others = [...folder.files.keys()].filter(
    (path) =>
      kinds.has(kindOfFile(path)) && !used.has(path) && !isReadme(path) && !isWordingFile(path),
  );
  const names = [...new Set(others.map((path) => path.replace(/^.*\//, '')))];
  return others.length > 0
    ? ` Passed over ${counted(others.length, 'file')} of the same kind: ${quotedList(names, 3)}.`
    : '';
}

async function readBare(folder: Folder, options: ReadOptions, extras: unknown): Promise<Reading> {
  const described = competitorsIn(extras).flatMap(namesIn);
  const finding = await findOutputs(folder, options, described);
  const reading: Reading = { drafts: [], problems: [], warnings: finding.warnings };
  const { table, promptsFile, found: all } = finding;
  const file = table ?? folder.name;
  const groups = KIND_NAMES.map((kind) => ({
    kind,
    found: all.filter((each) => each.kind === kind),
  }));
  const judged = groups.filter(({ found }) => hasMatchup(found));
  if (judged.length === 0) {
    const outputs = options.kind ? `outputs of the kind ${options.kind}` : 'outputs';
    const message = `has no two ${outputs} to compare. ${finding.needs}`;
    throw new FileProblem({ file, message });
  }
  for (const { found } of groups.filter((group) => !judged.includes(group))) {
    const others =
      found.length > 1 ? `, like ${counted(found.length - 1, 'other')} of its kind,` : '';
    const message = `is left out${others} since no other model has that kind for its prompt`;
    if (found[0]?.file) reading.warnings.push({ file: found[0].file, message });
  }

  const isOnePrompt = finding.layout === 'model';
  const named = judged.flatMap(({ found }) => found);
  const ready = promptsFile
    ? await worded(folder, named, promptsFile, isOnePrompt, reading.warnings)
    : named;
  if (isOnePrompt) checkFolderName(ready, file, reading.warnings);
  reading.account = `Read as ${finding.how}: ${outcomeOf(ready)}.${finding.layout ? passedOver(folder, ready, promptsFile) : ''}`;

  for (const { kind } of judged) {
    const found = ready.filter((each) => each.kind === kind);
    checkSize(file, namesOf(found, 'model').length, namesOf(found, 'prompt').length);
    const told: Record<string, unknown> = planOf(found, extras);
    const name = options.title ?? (typeof told.title === 'string' ? told.title : folder.name);
    const slug = asciiSlug(name).replaceAll('.', '-');
    const id =
      typeof told.id === 'string'
        ? told.id
        : /^[a-z]/.test(slug)
          ? slug
          : `season-${slug || shortHash(name)}`;
    const several = judged.length > 1;
    const title = several ? `${shortened(name, 60)}: ${pluralOf(kind)}` : shortened(name, 80);
    const json = { ...told, kind, title, id: several ? `${id}-${kind}` : id };
    // A folder may be called "files" or "all", which no season can.
    const manifest =
      parseManifest(json, []) ??
      parseManifest(
        { ...json, id: `${json.id}-season` },
        reading.problems,
        folder.files.has(MANIFEST_FILE) && !options.table ? MANIFEST_FILE : file,
      );
    if (!manifest) continue;
    const { outputs: listed, ...plan } = manifest;
    const said = new Map(listed.map((entry) => [slotOfEntry(entry), entry]));
    const outputs = (await entriesOf(found, folder, reading.problems)).map((entry) => ({
      ...said.get(slotOfEntry(entry)),
      ...entry,
    }));
    reading.drafts.push({ plan, outputs, unnamed: told.id === undefined });
  }
  return reading;
}

function missingWarnings(
  plan: Plan,
  missing: ReturnType<typeof missingSlots>,
  nameKind: boolean,
): Problem[] {
  const texts = new Map(plan.promptSet.prompts.map(({ id, text }) => [id, text]));
  // Long wordings often begin alike, and only their start is quoted.
  const nameOf = (id: string, text = id) =>
    text.length > LONGEST_QUOTED && id.length <= LONGEST_QUOTED ? id : text;
  const among = nameKind ? ` among the ${pluralOf(kindOf(plan))}` : '';
  return plan.competitors.flatMap(({ id, name }) => {
    const prompts = missing
      .filter(({ competitor }) => competitor === id)
      .map(({ promptId }) => nameOf(promptId, texts.get(promptId)));
    const message = `has no output${among} for ${quotedList(prompts)}: ${counted(prompts.length, 'failure')}`;
    return prompts.length > 0 ? { file: name, message } : [];
  });
}

/** With or without a manifest. Whatever is missing is recorded as a failure. */
export async function readFolder(folder: Folder, options: ReadOptions): Promise<Reading> {
  const hasManifest = folder.files.has(MANIFEST_FILE) && !options.table;
  const json = withUnmasked(
    hasManifest ? await readManifestJson(folder) : undefined,
    options.unmask,
  );
  const whole = isRecord(json) && 'promptSet' in json;
  const reading = whole ? readWithManifest(folder, json) : await readBare(folder, options, json);
  for (const { plan, outputs } of reading.drafts) {
    const filled = outputs.map(({ competitor, prompt }) => ({ competitor, promptId: prompt }));
    const missing = missingSlots(plan, filled);
    for (const { competitor, promptId: prompt } of missing) {
      outputs.push({ competitor, prompt, failure: 'There was no output.' });
    }
    reading.warnings.push(...missingWarnings(plan, missing, reading.drafts.length > 1));
  }
  return reading;
}
