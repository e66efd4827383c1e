// Tells which of a folder's names are its models' and which its prompts'. A wrong guess would show
// voters a model's name as the prompt, so where the names point both ways there is no guess.
import { nameKey } from '../../platform/names.ts';
import { FileProblem, LAYOUTS, type Folder, type Layout, type LayoutQuestion } from './folder.ts';
import { hasMatchup, namesOf, outcomeOf, type Found } from './found.ts';
import { homesOf, isFlat, isGrid, parted, readAs, type Placed } from './layouts.ts';
import { isModelName, isPromptName, isVendor, modelShare } from './model-names.ts';
import { isSortOfFile, type FilesOfKind } from './output-files.ts';
import { ownWordings, readWordings } from './prompts-file.ts';

/** What the folder's other files say of its names. */
interface Hints {
  promptsFile?: string;
  /** Those that a manifest describes. */
  models: string[];
}

type Readings = Record<Layout, Placed[]>;

/** The layout whose names a prompts file or a manifest has more of than the other's. */
async function hintedLayout(folder: Folder, readings: Readings, { promptsFile, models }: Hints) {
  const described = new Set(models.map(nameKey));
  async function matches(found: Found[]): Promise<number> {
    const wordings = promptsFile
      ? await readWordings(folder, promptsFile, namesOf(found, 'prompt')).catch(() => undefined)
      : undefined;
    const known = namesOf(found, 'model').filter((name) => described.has(nameKey(name)));
    return (wordings?.size ?? 0) + known.length;
  }
  const lead =
    (await matches(readings['model/prompt'])) - (await matches(readings['prompt/model']));
  return lead > 0 ? 'model/prompt' : lead < 0 ? 'prompt/model' : undefined;
}

/** Below this share of the files' names, one that looks like a model's is just a prompt about it. */
const STRAY_SHARE = 0.1;

/** `sure` is unset where nothing speaks for a layout but that it is the documented one. */
async function guess(
  folder: Folder,
  group: FilesOfKind,
  readings: Readings,
  hints: Hints,
): Promise<{ layout?: Layout; sure?: boolean }> {
  const sure = (layout: Layout) => ({ layout, sure: true });
  const ofFiles = namesOf(readings['model/prompt'], 'prompt');
  const ofFolders = namesOf(readings['prompt/model'], 'prompt');
  const [inFiles, inFolders] = [modelShare(ofFiles), modelShare(ofFolders)];
  const filesAreModels = ofFiles.some(isModelName);
  const wordingsIn = async (layout: Layout) =>
    new Set((await ownWordings(folder, homesOf(readings[layout]))).values()).size;
  const hinted = await hintedLayout(folder, readings, hints);

  if (isFlat(group) && !parted(group)) {
    const isOneModel =
      inFiles === 0 && (ofFolders.some(isModelName) || ofFiles.every(isPromptName));
    if (hinted === 'model/prompt' || isOneModel) return sure('model/prompt');
    // A lone folder below the given one may as well be one model's, with its rivals missing.
    const isPlain = group.above.every(isSortOfFile) || filesAreModels || hinted;
    return isPlain || (await wordingsIn('model')) > 0 ? sure('model') : {};
  }
  if (hinted) return sure(hinted);
  if (isFlat(group)) return (await wordingsIn('model')) > 0 ? sure('model') : {};

  const [byModel, byPrompt] = [
    hasMatchup(readings['model/prompt']),
    hasMatchup(readings['prompt/model']),
  ];
  if (!byModel && filesAreModels && ofFolders.some(isVendor)) return sure('model');
  if (ofFolders.some(isModelName) && inFolders > inFiles) return sure('model/prompt');
  if (byPrompt && (await wordingsIn('prompt/model')) > 1) return sure('prompt/model');
  if (!byModel) return byPrompt ? {} : sure('model/prompt');
  if (byPrompt && filesAreModels && inFiles - inFolders >= 0.5) return sure('prompt/model');

  const isDoubtful = filesAreModels ? inFiles >= STRAY_SHARE : ofFiles.length > 1 && inFiles >= 0.5;
  const hasModels = namesOf(readings['model/prompt'], 'model').some(isModelName);
  const foldersArePrompts =
    !hasModels &&
    ofFolders.filter(isPromptName).length >= ofFolders.length / 3 &&
    !ofFiles.some(isPromptName);
  if (isDoubtful || (byPrompt && foldersArePrompts)) return {};
  return { layout: 'model/prompt', sure: !byPrompt || hasModels || ofFiles.some(isPromptName) };
}

function unclear(folder: Folder, { choices }: LayoutQuestion): FileProblem {
  const ways = choices.map(({ layout, outcome }) => `"--layout ${layout}" gives ${outcome}`);
  const message = `has names that do not say which are the models. ${ways.join('. ')}`;
  return new FileProblem({ file: folder.name, message });
}

async function chooseLayout(folder: Folder, group: FilesOfKind, hints: Hints): Promise<Layout> {
  const entries = LAYOUTS.map((layout) => [layout, readAs(layout, folder, group)]);
  const readings = Object.fromEntries(entries) as Readings;
  const { layout: usual, sure } = await guess(folder, group, readings, hints);
  if (usual && (sure || !folder.askLayout)) return usual;
  const fitsBoth = hasMatchup(readings['model/prompt']) && hasMatchup(readings['prompt/model']);
  if (fitsBoth && hints.promptsFile && !parted(group)) {
    // A prompts file that fits neither way is the cause, and is refused as such.
    const names = LAYOUTS.flatMap((layout) => namesOf(readings[layout], 'prompt'));
    await readWordings(folder, hints.promptsFile, names);
  }
  const mayBeOnePrompt = isFlat(group) ? Boolean(parted(group)) : !fitsBoth;
  const choices = LAYOUTS.filter(
    (layout) => hasMatchup(readings[layout]) && (layout !== 'model' || mayBeOnePrompt),
  ).map((layout) => ({ layout, outcome: outcomeOf(readings[layout]) }));
  if (choices.length === 0) return 'model/prompt';
  if (!folder.askLayout) throw unclear(folder, { choices });
  return folder.askLayout({ choices, usual });
}

/** The kind whose names decide the layout. Pictures and texts may be only screenshots and notes. */
function mainOf(groups: FilesOfKind[]): FilesOfKind | undefined {
  const rank = (group: FilesOfKind) =>
    4 * Number(isGrid(group)) +
    2 * Number(group.files.some(({ steps }) => steps.some(isModelName))) +
    Number(group.files.length > 1 && !['image', 'text'].includes(group.kind));
  return groups.toSorted(
    (one, other) => rank(other) - rank(one) || other.files.length - one.files.length,
  )[0];
}

/** Who made each of these files, under the given layout or else the one that their names show. */
export async function foundInLayout(
  folder: Folder,
  groups: FilesOfKind[],
  given: Layout | undefined,
  hints: Hints,
): Promise<{ layout: Layout; found: Found[] }> {
  const main = mainOf(groups);
  const layout = given ?? (main ? await chooseLayout(folder, main, hints) : 'model/prompt');
  const models = main ? namesOf(readAs(layout, folder, main), 'model') : [];
  const known = new Set(models.map(nameKey));
  // Where a file's name is its model's, any stray picture would otherwise enter as a model.
  const belongs = ({ model, kind, file = '' }: Found) =>
    kind === main?.kind ||
    known.has(nameKey(model)) ||
    (layout === 'model/prompt' ? file.includes('/') : isModelName(model));
  const placed = groups.flatMap((group) => readAs(layout, folder, group)).filter(belongs);

  const own = await ownWordings(folder, homesOf(placed), models);
  const found = placed.map(({ homes = [], ...each }) => ({
    ...each,
    wording: homes.map((home) => own.get(home)).find(Boolean) ?? each.wording,
  }));
  return { layout, found };
}
