// Sorts a folder's outputs from what lies about them: reports, screenshots, galleries and the like.
import { KIND_NAMES, kindOfFile, type Kind } from '../../outputs/kinds.ts';
import { groupBy } from '../../platform/grouping.ts';
import { nameKey } from '../../platform/names.ts';
import { isReadme, isWordingFile, type Folder } from './folder.ts';
import { isModelName } from './model-names.ts';

export interface OutputFile {
  file: string;
  /** The names that tell it from the others: its folders', and its own unless that is "index". */
  steps: string[];
}

export interface FilesOfKind {
  kind: Kind;
  /** The folders that hold them all, and so tell none from another. */
  above: string[];
  files: OutputFile[];
}

const stepsOf = (path: string) => path.replace(/\.\w+$/, '').split('/');
const lastOf = ({ steps }: OutputFile) => nameKey(steps.at(-1) ?? '');
const parentOf = ({ steps }: OutputFile) => nameKey(steps.slice(0, -1).join('/'));
const distinct = (names: string[]) => new Set(names).size;

/** What people call the files that they keep beside outputs. No model has such a name. */
export const isNote = (name: string) =>
  name === 'CLAUDE' ||
  /^(prompts?|reports?|results?|response|summary|notes?|logs?|todo|agents|changelog|contributing|manifest|package(-lock)?|meta(data)?|index|image|preview|template)$/.test(
    nameKey(name),
  );

/** A folder's name that says what sort of file it holds, and nothing of the prompt. */
export const isSortOfFile = (name: string) =>
  /^(src|(output|result|response|asset|image|svg|page)s?|html)$/i.test(name);

/** Whether two folders hold a file of the same name, as models and prompts both do. */
export const namesRecur = (files: OutputFile[]) =>
  [...groupBy(files, lastOf).values()].some((alike) => distinct(alike.map(parentOf)) > 1);

const SCREENSHOT = /(^|[/_. -])(screenshot|thumbnail)s?([/_. \d-]|$)/i;
const ILLUSTRATION = /(^|\/)(assets|docs?|scripts)\//i;
const PROGRAM = /\.(py|[jt]sx?|scad|tex|lua)$/i;

/**
 * A picture is only a picture of an output if it is called so, or if it is one of a few that
 * illustrate many works, even programs that the arena cannot show.
 */
function withoutScreenshots(all: OutputFile[], paths: string[]): OutputFile[] {
  const works = all.filter(({ file }) => /^(page|drawing|glb)$/.test(kindOfFile(file) ?? ''));
  const pictures = all.filter(({ file }) => kindOfFile(file) === 'image');
  const made = works.length + paths.filter((path) => PROGRAM.test(path)).length;
  const areFew = pictures.length < made / 2 && !namesRecur(pictures);
  const screenshots = new Set(
    pictures.filter(
      ({ file }) =>
        (works.length > 0 && SCREENSHOT.test(file)) || (areFew && ILLUSTRATION.test(file)),
    ),
  );
  return all.filter((each) => !screenshots.has(each));
}

/**
 * The pictures, notes and reports around an `index.html` are that page's, and no outputs. But an
 * `index.html` may also be a gallery of the outputs around it, and then it is the one to go.
 */
function withoutPageParts(all: OutputFile[]): OutputFile[] {
  const indexes = all.filter(({ file }) => /(^|\/)index\.html?$/i.test(file));
  const foldersOf = ({ steps }: OutputFile) => steps.map((_, at) => steps.slice(0, at).join('/'));
  const placed = all.flatMap((each) => foldersOf(each).map((folder) => ({ folder, each })));
  const contents = groupBy(placed, ({ folder }) => folder);
  const peers = groupBy(indexes, ({ steps }) => String(steps.length));
  const namesakes = groupBy(all, lastOf);

  const dropped = new Set<OutputFile>();
  for (const index of indexes.sort((one, other) => one.steps.length - other.steps.length)) {
    if (dropped.has(index)) continue;
    const depth = index.steps.length;
    const around = (contents.get(foldersOf(index).at(-1) ?? '') ?? [])
      .map(({ each }) => each)
      .filter((each) => each !== index);
    const models = around.flatMap(({ steps }) => steps.slice(depth - 1).filter(isModelName));
    const isAlone = peers.get(String(depth))?.length === 1 && around.length > all.length / 2;
    const isPrompt = (each: OutputFile) =>
      !isNote(lastOf(each)) &&
      namesakes.get(lastOf(each))?.some(({ steps }) => steps[0] !== each.steps[0]);
    if (depth === 1 || isAlone || distinct(models) > 1) dropped.add(index);
    // In MODEL/index.html beside MODEL/fox.html, the fox is a prompt if another model has one too.
    else if (depth > 2 || !around.some(isPrompt)) for (const each of around) dropped.add(each);
  }
  return all.filter((each) => !dropped.has(each));
}

/** The `RAW` or `assets` folder among a folder's outputs. At the top, those may be models' names. */
function withoutSideFolders(all: OutputFile[]): OutputFile[] {
  const holders = new Set(all.map(parentOf));
  const isSideFolder = (step: string, at: number, steps: string[]) =>
    at > 0 &&
    at < steps.length - 1 &&
    /^(raw|assets|reports|logs)$/i.test(step) &&
    holders.has(nameKey(steps.slice(0, at).join('/')));
  return all.filter(({ steps }) => !steps.some(isSideFolder));
}

/** Takes off the names that say nothing: "index", and the "castle-" of `castle/castle-gpt-5`. */
function withTellingSteps(files: OutputFile[]): OutputFile[] {
  const inner = files.filter(({ steps }) => steps.length > 1);
  const [first] = inner;
  const isFixedName =
    first !== undefined &&
    distinct(inner.map(lastOf)) === 1 &&
    (/^(index|output|result|response|answer)$/.test(lastOf(first)) ||
      // As in PROMPT/MODEL/drawing.svg.
      (inner.some(({ steps }) => isModelName(steps.at(-2) ?? '')) &&
        namesRecur(inner.map(withoutLastStep))));
  const named = files.map((each) =>
    each.steps.length > (isFixedName ? 1 : 2) && (isFixedName || lastOf(each) === 'index')
      ? withoutLastStep(each)
      : each,
  );
  const plain = withoutSortFolders(named);
  const shortened = plain.map(withoutFolderName);
  const areAllPrefixed = plain.every((each, at) => each.steps.length < 2 || each !== shortened[at]);
  return areAllPrefixed && namesRecur(shortened) ? shortened : plain;
}

/** The `src` of PROMPT/src/MODEL, or the `outputs` of MODEL/outputs/PROMPT. */
function withoutSortFolders(files: OutputFile[]): OutputFile[] {
  const deep = files.filter(({ steps }) => steps.length > 2);
  const isAlike = distinct(deep.map(({ steps }) => steps.at(-2) ?? '')) === 1;
  if (!isAlike || !isSortOfFile(deep[0]?.steps.at(-2) ?? '') || distinct(deep.map(parentOf)) < 2)
    return files;
  return files.map(({ file, steps }) => ({
    file,
    steps: steps.length > 2 ? steps.toSpliced(-2, 1) : steps,
  }));
}

/** The `pelican-` that stands before each model's name in a flat folder. */
function withoutSharedStart(files: OutputFile[]): OutputFile[] {
  const names = files.map(({ steps }) => steps.join('/'));
  const areModels = (all: string[]) => all.filter(isModelName).length > all.length / 2;
  if (areModels(names) || files.some(({ steps }) => steps.length > 1)) return files;
  const [first = ''] = names;
  const cut = [...first.matchAll(/[\s_-]+/g)]
    .map((gap) => gap.index + gap[0].length)
    .filter((end) => names.every((name) => name.startsWith(first.slice(0, end))))
    .find((end) => areModels(names.map((name) => name.slice(end))));
  return files.map(({ file }, at) => ({ file, steps: [names[at]?.slice(cut) ?? ''] }));
}

const withoutLastStep = ({ file, steps }: OutputFile) => ({ file, steps: steps.slice(0, -1) });

function withoutFolderName(output: OutputFile): OutputFile {
  const [folder = '', name = ''] = output.steps.slice(-2);
  if (!nameKey(name).startsWith(`${nameKey(folder)}-`)) return output;
  const rest = name.slice(folder.length).replace(/^[\s_-]+/, '');
  return { ...output, steps: [...output.steps.slice(0, -1), rest] };
}

/** Goes down to the folder that holds the collection, and leaves behind what lies on the way. */
function descend(all: OutputFile[], above: string[] = []): Omit<FilesOfKind, 'kind'> {
  const inner = all.filter(({ steps }) => steps.length > 1);
  const loose = all.filter((each) => each.steps.length === 1 && !isNote(each.steps[0] ?? ''));
  if (loose.length >= inner.length && !namesRecur(inner))
    return { above, files: withoutSharedStart(loose) };

  const folders = [...groupBy(inner, ({ steps }) => nameKey(steps[0] ?? '')).values()];
  const [largest, ...others] = folders.sort((one, other) => other.length - one.length);
  if (!largest) return { above, files: [] };
  const depths = largest.map(({ steps }) => steps.length).sort((one, other) => one - other);
  const usualDepth = depths[Math.floor(depths.length / 2)] ?? 0;
  const names = new Set(largest.map(lastOf));
  const isAside = (each: OutputFile) => each.steps.length < usualDepth && !names.has(lastOf(each));
  if (largest.length <= inner.length / 2 || !others.flat().every(isAside))
    return { above, files: inner };
  return descend(
    largest.map(({ file, steps }) => ({ file, steps: steps.slice(1) })),
    [...above, largest[0].steps[0] ?? ''],
  );
}

/** Each kind's possible outputs. Which of their steps is the model is for a layout to say. */
export function outputFiles({ files }: Folder, asked?: Kind): FilesOfKind[] {
  const paths = [...files.keys()];
  const known = paths
    .filter((path) => kindOfFile(path) && !isReadme(path) && !isWordingFile(path))
    .map((file) => ({ file, steps: stepsOf(file) }));
  const all = asked === 'image' ? known : withoutScreenshots(known, paths);
  const byKind = groupBy(
    withoutSideFolders(withoutPageParts(all)),
    ({ file }) => kindOfFile(file) ?? null,
  );
  return KIND_NAMES.map((kind) => ({
    kind,
    ...descend(withTellingSteps(byKind.get(kind) ?? [])),
  })).filter(({ kind, files }) => files.length > 0 && (!asked || kind === asked));
}
