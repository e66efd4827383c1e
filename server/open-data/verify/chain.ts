import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { z } from 'zod';
import {
  bundlePath,
  MANIFEST_FILE,
  type ListedBundle,
  type ListedChain,
  type Manifest,
} from '../../../shared/open-data/bundles.ts';
import { redactedName } from '../../../shared/open-data/redaction.ts';
import type { Pieces } from '../../../shared/platform/decoding.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { piecesOf } from '../../platform/file-pieces.ts';
import type { Audit } from './audit.ts';
import { isFile, parseJson, readManifest } from './folder.ts';

/** A bundle on disk, whose hashes and place in its chain have been checked. */
export interface Bundle {
  /** Such as `duels/3`: the `where` of its faults. */
  label: string;
  /** The SHA-256 of its manifest. */
  hash: string;
  manifest: Manifest;
  /** Files that the arena no longer hands out. */
  withheld: string[];
  /** The withheld files that have a redacted copy. */
  redacted: string[];
  /** Throws a `Refusal` if the manifest does not list the file. */
  pathOf(name: string): string;
  /** Throws a `Refusal` that names the file if it does not fit the schema. */
  json<Schema extends z.ZodType>(name: string, schema: Schema): Promise<z.output<Schema>>;
}

/**
 * What a kind of contest checks of one chain's bundles, oldest first. It runs even after a hash
 * has failed, so as to name what changed. A thrown `Refusal` ends it, and is reported as a fault.
 */
export type ChainCheck = (bundles: Bundle[], audit: Audit) => Promise<void>;

export async function hashOfStream(pieces: Pieces): Promise<string> {
  const hash = createHash('sha256');
  for await (const piece of pieces) hash.update(piece);
  return hash.digest('hex');
}

async function openBundle(folder: string, chain: string, listed: ListedBundle): Promise<Bundle> {
  const label = `${chain}/${listed.number}`;
  const located = (name: string) => join(folder, bundlePath(chain, listed.number, name));
  const { hash, manifest } = await readManifest(located(MANIFEST_FILE));
  const withheld = listed.withheld.filter((name) => !existsSync(located(name)));
  const redacted = withheld.filter((name) => listed.redacted.includes(name));
  const names = [...manifest.files.map(({ name }) => name), ...redacted.map(redactedName)];
  const pathOf = (name: string) => {
    const isListed = names.includes(name);
    if (isListed && isFile(located(name))) return located(name);
    throw new Refusal('not-found', `${name} is ${isListed ? 'missing' : 'not in the manifest'}`);
  };
  return {
    label,
    hash,
    manifest,
    withheld,
    redacted,
    pathOf,
    json: (name, schema) =>
      Promise.resolve().then(() => parseJson(readFileSync(pathOf(name)), schema, name)),
  };
}

async function checkFiles(bundle: Bundle, audit: Audit): Promise<void> {
  for (const { name, sha256 } of bundle.manifest.files) {
    // A contest's check finds a withheld file missing, unless it can do without that file.
    if (bundle.withheld.includes(name)) continue;
    await audit.within(bundle.label, async () => {
      if ((await hashOfStream(piecesOf(bundle.pathOf(name)))) === sha256) return;
      audit.fault('file', bundle.label, `${name} was changed: its hash is not the manifest's`);
    });
  }
}

/** Opens a chain's bundles, and checks every file's hash and every link between manifests. */
export async function openChain(folder: string, listed: ListedChain, audit: Audit) {
  const bundles: Bundle[] = [];
  const subjects = new Set<string>();
  for (const [index, entry] of listed.bundles.entries()) {
    const where = `${listed.chain}/${entry.number}`;
    const bundle = await audit.within(where, () => openBundle(folder, listed.chain, entry));
    if (!bundle) break;
    const fault = (message: string) => audit.fault('chain', where, message);
    const { chain, kind, sample, number, subject, previous } = bundle.manifest;
    const before = bundles.at(-1);

    if (chain !== listed.chain || kind !== listed.kind || sample !== listed.sample) {
      fault(`its manifest is from another chain (${chain})`);
    }
    if (number !== index + 1) fault(`bundle ${number} stands where bundle ${index + 1} should`);
    else if (previous !== (before?.hash ?? null)) {
      const suspect = before?.label ?? 'what came before it';
      fault(`it follows manifest ${previous}, which is not here: ${suspect} was rewritten`);
    }
    if (bundle.hash !== entry.hash || subject !== entry.subject) {
      fault('its manifest is not the one that the index lists');
    }
    if (subjects.has(subject)) fault(`${subject} was published before`);
    subjects.add(subject);
    await checkFiles(bundle, audit);
    bundles.push(bundle);
  }
  return bundles;
}
