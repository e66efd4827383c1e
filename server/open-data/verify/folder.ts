import { existsSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import {
  BUNDLE_FORMAT,
  bundleIndexSchema,
  INDEX_FILE,
  MANIFEST_FILE,
  manifestSchema,
  type BundleIndex,
} from '../../../shared/open-data/bundles.ts';
import { sha256Hex } from '../../../shared/platform/digest.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { validate } from '../../../shared/platform/validate.ts';

/** A folder in a file's place counts as a missing file, so that the fault names its bundle. */
export const isFile = (path: string) => existsSync(path) && statSync(path).isFile();

/** Any fault is reported with `name`. */
export function parseJson<Schema extends z.ZodType>(bytes: Buffer, schema: Schema, name: string) {
  try {
    return validate(schema, JSON.parse(bytes.toString()));
  } catch (error) {
    throw new Refusal('invalid', `${name} cannot be read: ${(error as Error).message}`);
  }
}

const versionedSchema = z.object({ format: z.int().positive() });

/** The format comes first, so that a newer one is not reported as a heap of wrong fields. */
function parseVersioned<Schema extends z.ZodType>(bytes: Buffer, schema: Schema, name: string) {
  const { format } = parseJson(bytes, versionedSchema, name);
  if (format <= BUNDLE_FORMAT) return parseJson(bytes, schema, name);
  throw new Refusal(
    'invalid',
    `${name} is in bundle format ${format}, and this Blindpick reads up to ${BUNDLE_FORMAT}. ` +
      'Use a newer one.',
  );
}

export const parseIndex = (bytes: Buffer) => parseVersioned(bytes, bundleIndexSchema, INDEX_FILE);

export async function readIndex(folder: string): Promise<BundleIndex> {
  const file = join(folder, INDEX_FILE);
  if (isFile(file)) return parseIndex(await readFile(file));
  throw new Refusal(
    'not-found',
    `There is no ${file}. Give a folder made by "node blindpick download", ` +
      "or an arena's address starting with http:// or https://.",
  );
}

export async function readManifest(file: string) {
  if (!isFile(file)) throw new Refusal('not-found', `${MANIFEST_FILE} is missing`);
  const bytes = await readFile(file);
  return { hash: sha256Hex(bytes), manifest: parseVersioned(bytes, manifestSchema, MANIFEST_FILE) };
}

/** The chain of this name, or every chain if no name is given. */
export function chainsCalled(name: string | undefined, { chains }: BundleIndex) {
  const found = chains.filter(({ chain }) => name === undefined || chain === name);
  if (found.length > 0) return found;
  if (chains.length === 0) throw new Refusal('not-found', 'No bundle has been published.');
  const names = chains.map(({ chain }) => chain).join(', ');
  throw new Refusal('not-found', `No chain is called ${name}. There are: ${names}.`);
}
