import { z } from 'zod';
import { KINDS, kindOfFile, type Kind } from '../../outputs/kinds.ts';
import { MAX_JSON_DEPTH, nestsTooDeep } from '../../platform/json.ts';
import { nameKey } from '../../platform/names.ts';
import { plainLine } from '../../platform/text.ts';
import { plainFaults } from '../../platform/validate.ts';
import {
  inManifest,
  MANIFEST_FILE,
  manifestSchema,
  slotOfEntry,
  type Entry,
  type Problem,
} from '../manifest.ts';
import { kindOf, missingSlots, type Plan } from '../plan.ts';
import { FileProblem, folded, isReadme, readText, type Folder } from './folder.ts';

export async function readManifestJson(folder: Folder): Promise<unknown> {
  const text = await readText(folder, MANIFEST_FILE);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new FileProblem(inManifest(`not valid JSON: ${plainLine((error as Error).message)}`));
  }
  if (nestsTooDeep(json)) {
    throw new FileProblem(inManifest(`The JSON nests more than ${MAX_JSON_DEPTH} levels deep.`));
  }
  // Scripts and spreadsheets write null or "" for a field that has nothing to say.
  return JSON.parse(text, (_key, value: unknown) =>
    value === null || value === '' ? undefined : value,
  );
}

export function parseManifest(json: unknown, problems: Problem[], file = MANIFEST_FILE) {
  const parsed = manifestSchema.safeParse(json, { error: plainFaults });
  for (const { path, message } of parsed.error?.issues ?? []) {
    problems.push({
      file,
      message: path.length ? `${z.core.toDotPath(path)}: ${message}` : message,
    });
  }
  return parsed.data;
}

/** An export leaves its results beside the manifest, and they are no outputs. */
export function filesOfKind({ files }: Folder, kind: Kind, listed: Entry[] = []): string[] {
  const named = new Set(listed.map(({ file }) => folded(file ?? '')));
  const isOutput = (path: string) =>
    named.has(folded(path)) || kind === 'glb' || (path.includes('/') && !isReadme(path));
  return [...files.keys()].filter((path) => kindOfFile(path) === kind && isOutput(path)).sort();
}

const slotKey = (path: string) => folded(path).split('/').map(nameKey).join('/');

/** The manifest's entries with their files as the disk spells them, and one for each other file. */
export function matchFiles(
  plan: Plan,
  entries: Entry[],
  files: string[],
  problems: Problem[],
): Entry[] {
  const [ending] = KINDS[kindOf(plan)].extensions;
  const [onDisk, bySlot] = [new Map<string, string>(), new Map<string, string>()];
  for (const file of files) {
    const twin = onDisk.get(folded(file));
    if (twin) problems.push({ file, message: `differs from ${twin} only in letter case` });
    else onDisk.set(folded(file), file);
    if (!twin) bySlot.set(slotKey(file.replace(/\.\w+$/, '')), file);
  }
  const usualFile = (entry: Pick<Entry, 'competitor' | 'prompt'>) => {
    const name = plan.competitors.find(({ id }) => id === entry.competitor)?.name;
    const exact = onDisk.get(`${slotOfEntry(entry)}.${ending}`);
    return (
      exact ??
      bySlot.get(slotKey(slotOfEntry(entry))) ??
      bySlot.get(slotKey(`${name}/${entry.prompt}`)) ??
      bySlot.get(slotKey(`${entry.prompt}/${entry.competitor}`)) ??
      bySlot.get(slotKey(`${entry.prompt}/${name}`))
    );
  };

  const listed = entries.map((entry) => {
    const file = entry.file ? onDisk.get(folded(entry.file)) : usualFile(entry);
    if (entry.file && !file) {
      problems.push({ file: entry.file, message: `is not a .${ending} file in this folder` });
    }
    return { ...entry, file: file ?? entry.file };
  });
  const taken = new Set(listed.map(({ file }) => file));
  const listedSlots = listed.map(({ competitor, prompt }) => ({ competitor, promptId: prompt }));
  const found = missingSlots(plan, listedSlots).flatMap(({ competitor, promptId: prompt }) => {
    const file = usualFile({ competitor, prompt });
    return file && taken.size < taken.add(file).size ? { competitor, prompt, file } : [];
  });

  for (const file of onDisk.values()) {
    if (taken.has(file)) continue;
    const message = `belongs to no output: name it COMPETITOR/PROMPT.${ending}, or list it in "outputs"`;
    problems.push({ file, message });
  }
  return [...listed, ...found];
}
