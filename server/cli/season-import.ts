import { stat } from 'node:fs/promises';
import { basename, dirname } from 'node:path';
import { Option } from 'commander';
import { asFault } from '../../shared/outputs/batches.ts';
import type { Kind } from '../../shared/outputs/kinds.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { plainLine } from '../../shared/platform/text.ts';
import {
  readWithManifest,
  withUnmasked,
  type Reading,
} from '../../shared/seasons/folder/drafts.ts';
import { FileProblem, refusalOf, type Folder } from '../../shared/seasons/folder/folder.ts';
import { readManifestJson } from '../../shared/seasons/folder/manifest-file.ts';
import {
  Submitter,
  type Courier,
  type SubmitOptions,
} from '../../shared/seasons/folder/submitting.ts';
import { MANIFEST_FILE } from '../../shared/seasons/manifest.ts';
import type { SeasonState } from '../../shared/seasons/protocol.ts';
import { PREPARED_AT_ONCE, Preparer } from '../outputs/preparer.ts';
import { contentHash } from '../platform/blobs/store.ts';
import type { AdminClient } from './admin-client.ts';
import { readDiskFolder } from './disk-folder.ts';
import { endSteps, showStep, warn } from './output.ts';

/** Gathers the values of a flag that may be given more than once. */
export const repeated = (value: string, earlier: string[] = []) => [...earlier, value];

export const unmaskOption = () =>
  new Option(
    '--unmask <word>',
    'leave this word unmasked for voters; give it once for each',
  ).argParser(repeated);

/** Files are checked on this machine, so that each crosses the network only once. */
export async function submitFolder(
  client: AdminClient,
  folder: Folder,
  reading: Reading,
  options: SubmitOptions,
) {
  const preparer = new Preparer();
  async function check(kind: Kind, file: Uint8Array) {
    const [findings, sha256] = await Promise.all([
      preparer.call('check', kind, file),
      contentHash(file),
    ]);
    return { ...findings, sha256 };
  }
  const courier: Courier = {
    send: (path, body) => client.send(body ? 'POST' : 'GET', path, body),
    check: async (kind, files) => ({
      files: await Promise.all(files.map((file) => check(kind, file).catch(asFault))),
    }),
    // Twice as many batches as can be worked on, so that no process waits for the disk.
    atOnce: 2 * PREPARED_AT_ONCE,
    onStep: showStep,
  };
  const submitter = new Submitter(folder, courier, options);
  const states = await submitter.submit(reading).finally(() => {
    endSteps();
    return preparer.stop();
  });
  const warnings = submitter.warnings
    .map(({ file, message }) => plainLine(`${file} ${message}.`))
    .sort();
  warn(warnings);
  if (submitter.advice) console.error(submitter.advice);
  return { states, warnings };
}

export const asRefusal = (error: unknown) => {
  throw error instanceof FileProblem ? refusalOf([error.problem]) : error;
};

export async function importSeason(
  client: AdminClient,
  source: string,
  {
    withOutputs,
    dropStale,
    unmask,
  }: { withOutputs: boolean; dropStale: boolean; unmask?: string[] },
): Promise<SeasonState> {
  const path = basename(source) === MANIFEST_FILE ? dirname(source) : source;
  if (!(await stat(path)).isDirectory()) {
    const advice = `Give the folder that holds ${MANIFEST_FILE}.`;
    throw new Refusal('invalid', `${plainLine(path)} is not a folder. ${advice}`);
  }
  const folder = await readDiskFolder(path);
  if (!folder.files.has(MANIFEST_FILE)) {
    const advice = '"node blindpick judge" takes a folder that has none.';
    throw new Refusal('invalid', `${plainLine(path)} has no ${MANIFEST_FILE}. ${advice}`);
  }
  const reading = readWithManifest(
    folder,
    withUnmasked(await readManifestJson(folder).catch(asRefusal), unmask),
    withOutputs,
  );
  const { states } = await submitFolder(client, folder, reading, { dropStale });
  return states[0] as SeasonState;
}
