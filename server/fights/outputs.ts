// How an output's file gets into a fight, whether it was uploaded, pasted or made by a roster model.
import type { Kind } from '../../shared/outputs/kinds.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { rosterNames } from '../models/roster/store.ts';
import { filesByHash, type OutputFile } from '../outputs/file-store.ts';
import type { OutputFiles } from '../outputs/files.ts';
import { badFile, overLimit } from '../outputs/limits.ts';
import type { Database } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';

/** A whole crowd downloads each copy, many of them on phones. */
const LARGEST_COPY = 16 * 2 ** 20;

type Sources = { platform: Platform; files: OutputFiles };

export async function uploadedFile(database: Database, kind: Kind, sha256: string) {
  const [file] = await filesByHash(database, kind, [sha256]);
  if (!file) throw badFile(`has not been uploaded as ${kind}`);
  return file;
}

/** Masks the roster's names and these models' in a file's copy, and says if a fight cannot show it. */
export async function fileForFight(
  { platform, files }: Sources,
  file: OutputFile,
  models: string[],
): Promise<OutputFile> {
  const roster = await rosterNames(platform.database);
  const masked = await files.masked(file, { models: [...models, ...roster] });
  if (masked.copyBytes <= LARGEST_COPY) return masked;
  const { message } = overLimit(masked.copyBytes, LARGEST_COPY, "bytes in its voters' copy");
  return { ...masked, unshowable: message };
}

/** As `fileForFight`, for a file that a person brings, who is told at once if it cannot be shown. */
export async function blindFile(sources: Sources, file: OutputFile, models: string[]) {
  const masked = await fileForFight(sources, file, models);
  if (!masked.unshowable) return masked;
  throw badFile(`${masked.unshowable}, so the arena cannot show it`);
}

/** Puts `name` before the message of any refusal that the work ends in. */
export async function naming<Result>(name: string, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    if (!(error instanceof Refusal) || error.code === 'unavailable') throw error;
    // A file's refusal is written to follow the file's name, and any other is a sentence.
    const { code, message } = error;
    throw new Refusal(code, `${name}: ${/[.?]$/.test(message) ? message : `its file ${message}.`}`);
  }
}
