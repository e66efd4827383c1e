import { closeSync, existsSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import {
  bundlePath,
  INDEX_FILE,
  MANIFEST_FILE,
  showChain,
  type BundleIndex,
  type ListedBundle,
  type ListedChain,
} from '../../../shared/open-data/bundles.ts';
import { redactedName } from '../../../shared/open-data/redaction.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { mapInTurns } from '../../../shared/platform/turns.ts';
import { chainsCalled, readIndex, readManifest } from './folder.ts';
import { bytesOf, MAX_JSON_BYTES, type RemoteArena } from './remote.ts';

/** A file may be a little longer than its manifest says, so that `verify` can tell what changed. */
const SLACK_BYTES = 1024 * 1024;

/** A year has thousands of small files, each of which would wait for its own round trip. */
const FILES_AT_ONCE = 6;

async function fetchBundle(
  arena: RemoteArena,
  folder: string,
  chain: string,
  bundle: ListedBundle,
) {
  async function fetchFile(name: string, maxBytes: number): Promise<string> {
    const path = bundlePath(chain, bundle.number, name);
    const target = join(folder, path);
    if (existsSync(target)) return target;
    // Renamed once whole, so that an interrupted download can be taken up again.
    const unfinished = openSync(`${target}~`, 'w');
    try {
      const response = await arena.get(`/data/bundles/${path}`);
      for await (const piece of bytesOf(response, maxBytes)) writeFileSync(unfinished, piece);
    } finally {
      closeSync(unfinished);
    }
    renameSync(`${target}~`, target);
    return target;
  }
  await mkdir(join(folder, bundlePath(chain, bundle.number, '')), { recursive: true });
  const { manifest } = await readManifest(await fetchFile(MANIFEST_FILE, MAX_JSON_BYTES));
  const wanted = new Map<string, number>();
  for (const { name, bytes } of manifest.files) {
    if (!bundle.withheld.includes(name)) wanted.set(name, bytes);
    // A redacted copy changes with each takedown, so an earlier one is never kept.
    const earlier = join(folder, bundlePath(chain, bundle.number, redactedName(name)));
    if (existsSync(earlier)) rmSync(earlier);
    if (bundle.redacted.includes(name)) wanted.set(redactedName(name), bytes);
  }
  const begun: Promise<string>[] = [];
  // A failure waits for the others, since the folder may be removed after it.
  await mapInTurns([...wanted], FILES_AT_ONCE, ([name, bytes], index) => {
    return (begun[index] = fetchFile(name, bytes + SLACK_BYTES));
  }).finally(() => Promise.allSettled(begun));
}

/** A copy from earlier is evidence, so it is never overwritten by a record that differs. */
function requireUnchanged(kept: ListedChain[], served: BundleIndex): void {
  for (const { chain, bundles } of kept) {
    const now = served.chains.find((each) => each.chain === chain)?.bundles ?? [];
    const changed = bundles.find(({ hash }, at) => now[at]?.hash !== hash);
    if (!changed) continue;
    throw new Refusal(
      'conflict',
      `The arena no longer lists ${chain}/${changed.number} as this folder has it: its record ` +
        'was rewritten, or it is another arena. The folder is untouched. Download to a new one.',
    );
  }
}

/** Copies one chain or all into a folder, fetching only what it lacks. Gives what was asked for. */
export async function downloadChains(arena: RemoteArena, folder: string, only?: string) {
  const kept = existsSync(join(folder, INDEX_FILE)) ? (await readIndex(folder)).chains : [];
  // Only a show can be unlisted.
  const known = [...kept.map(({ chain }) => chain), only ?? ''];
  const served = await arena.index(known.filter((chain) => chain.startsWith(showChain(''))));
  requireUnchanged(kept, served);
  const wanted = chainsCalled(only, served);
  for (const { chain, bundles } of wanted) {
    for (const bundle of bundles) await fetchBundle(arena, folder, chain, bundle);
  }
  const others = kept.filter(({ chain }) => wanted.every((each) => each.chain !== chain));
  const index = { format: served.format, chains: [...others, ...wanted] };
  await mkdir(folder, { recursive: true });
  await writeFile(join(folder, INDEX_FILE), `${JSON.stringify(index, null, 2)}\n`);
  return wanted;
}
