// What a folder's files come to under each layout.
import type { Folder, Layout } from './folder.ts';
import { firstBy, hasMatchup, type Found } from './found.ts';
import { isModelName } from './model-names.ts';
import { wordingOf } from './names.ts';
import { isNote, isSortOfFile, namesRecur, type FilesOfKind } from './output-files.ts';

/** `homes` are the folders that hold its prompt's outputs and no other's, innermost first. */
export type Placed = Found & { homes?: string[] };

export const homesOf = (placed: Placed[]) => placed.flatMap(({ homes = [] }) => homes);

/** Whether its files are laid out by both model and prompt, in either order. */
export const isGrid = ({ files }: FilesOfKind) => namesRecur(files);

export const isFlat = ({ files }: FilesOfKind) => files.every(({ steps }) => steps.length === 1);

/** Where a name such as `fox_gpt-5` may part. Many models' own names have hyphens, so those come last. */
const PARTINGS = [/^(.+?)(?:_+| - )(.+)$/, /^(.+)(?:_| - )(.+)$/, /^(.+?)-(.+)$/, /^(.+)-(.+)$/];

/** A flat folder as two levels, if its names are every pairing of some first halves and some second. */
export function parted(group: FilesOfKind): FilesOfKind | undefined {
  const names = group.files.map(({ steps }) => steps.join('/'));
  if (!isFlat(group)) return undefined;
  for (const parting of PARTINGS.slice(0, names.every(isModelName) ? 2 : undefined)) {
    const halves = names.map((name) => parting.exec(name)?.slice(1) ?? []);
    const [firsts = 0, seconds = 0] = [0, 1].map(
      (at) => new Set(halves.map((two) => two[at])).size,
    );
    if (Math.min(firsts, seconds) > 1 && firsts * seconds === names.length)
      return {
        ...group,
        files: group.files.map(({ file }, at) => ({ file, steps: halves[at] ?? [] })),
      };
  }
  return undefined;
}

/** The first `cut` steps of each file name its prompt, and the rest its model. */
function promptFirst(folder: Folder, { kind, above, files }: FilesOfKind, cut: number): Placed[] {
  return files.flatMap(({ file, steps }) => {
    const [ofPrompt, ofModel] = [steps.slice(0, cut), steps.slice(cut)];
    if (ofModel.length === 0 || isNote(ofModel.at(-1) ?? '')) return [];
    const name = ofPrompt.at(-1) ?? above.findLast((each) => !isSortOfFile(each)) ?? folder.name;
    const pathTo = (depth: number) => file.split('/', depth).join('/');
    const homes =
      cut === 0
        ? [...above.keys(), above.length].map(pathTo).reverse()
        : [pathTo(above.length + ofPrompt.length)];
    const prompt = ofPrompt.join('/') || name;
    return { model: ofModel.join('/'), prompt, wording: wordingOf(name), kind, file, homes };
  });
}

const placesIn = (found: Found[]) =>
  firstBy(found, 'model').length * firstBy(found, 'prompt').length;

export function readAs(layout: Layout, folder: Folder, whole: FilesOfKind): Placed[] {
  const group = (layout !== 'model' && parted(whole)) || whole;
  const { kind, above, files } = group;
  if (layout === 'model/prompt') {
    return files.map(({ file, steps }) => {
      const prompt = steps.at(-1) ?? '';
      const model = steps.slice(0, -1).join('/') || (above.at(-1) ?? folder.name);
      return { model, prompt, wording: wordingOf(prompt), kind, file };
    });
  }
  if (layout === 'model' || isFlat(group)) return promptFirst(folder, group, 0);
  // PROMPT/VENDOR/MODEL or CATEGORY/PROMPT/MODEL: the right one leaves fewer places empty.
  const [first, last] = [promptFirst(folder, group, 1), promptFirst(folder, group, -1)];
  return hasMatchup(last) && placesIn(last) < placesIn(first) ? last : first;
}
