import type { Readable } from 'node:stream';
import { asFault, type BatchAnswer } from '../../shared/outputs/batches.ts';
import { KINDS, type Kind } from '../../shared/outputs/kinds.ts';
import type { Names } from '../../shared/outputs/masking.ts';
import type { CheckedFile } from '../../shared/outputs/protocol.ts';
import { checkFileSize } from '../../shared/outputs/size.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { mapInTurns } from '../../shared/platform/turns.ts';
import { openBlobs } from '../platform/blobs/blobs.ts';
import { contentHash } from '../platform/blobs/store.ts';
import type { Platform } from '../platform/platform.ts';
import type { Settings } from '../platform/settings.ts';
import { wordRules } from '../platform/words/store.ts';
import { findBlob, saveCopy, saveFiles, type OutputFile } from './file-store.ts';
import { findingsOf, type Findings, type Size } from './kind.ts';
import { link } from './libraries/linking.ts';
import { LibraryStore } from './libraries/store.ts';
import { PREPARED_AT_ONCE, Preparer } from './preparer.ts';

export interface Download {
  open: () => Promise<Readable>;
  bytes: number;
  type: string;
}

type ContestNames = Pick<Names, 'models' | 'exempt'>;

/** Raise this when copies change. A file stored before is then copied anew for its next contest. */
const COPY_VERSION = 1;

/** No other file is sent to another process only to hear that it needs nothing. */
const LOADS_LIBRARIES: Kind[] = ['drawing', 'page'];

export const noSuchFile = () => new Refusal('not-found', 'There is no such file.');

async function openBlob(settings: Settings, hash: string): Promise<Readable> {
  const content = await openBlobs(settings).open(hash);
  if (content) return content;
  throw new Error(`Blob ${hash} is missing. Several machines need S3_URL, or one DATA_DIR.`);
}

export const readBlob = async (settings: Settings, hash: string) =>
  Buffer.concat((await (await openBlob(settings, hash)).toArray()) as Buffer[]);

const eachOrFault = (
  originals: Uint8Array[],
  work: (original: Uint8Array) => Promise<CheckedFile>,
) => mapInTurns(originals, PREPARED_AT_ONCE, (original) => work(original).catch(asFault));

/** Takes outputs of every kind in, and hands them out. A refusal reads on from the file's name. */
export class OutputFiles {
  private readonly preparer = new Preparer();
  readonly libraries: LibraryStore;

  constructor(private readonly platform: Platform) {
    const read = (hash: string) => readBlob(platform.settings, hash);
    this.libraries = new LibraryStore(platform, this.preparer, read);
    platform.lifetime.onEnd(() => this.preparer.stop());
  }

  /** Keeps nothing. */
  async check(kind: Kind, original: Uint8Array): Promise<CheckedFile> {
    checkFileSize(kind, original.length, this.platform.settings.SEASON_GLB_MB);
    const findings = await this.preparer.call('check', kind, original);
    return { sha256: await contentHash(original), ...findings };
  }

  async checkBatch(kind: Kind, originals: Uint8Array[]): Promise<BatchAnswer> {
    return { files: await eachOrFault(originals, (original) => this.check(kind, original)) };
  }

  /** Keeps an original, and a copy in which only the names that it claims are masked so far. */
  async store(kind: Kind, original: Uint8Array): Promise<{ file: OutputFile } & Findings> {
    const stored = await this.storeBlobs(kind, original);
    await saveFiles(this.platform.database, kind, [stored.file]);
    return stored;
  }

  /** As `store` for each, with one commit for them all. */
  async storeBatch(kind: Kind, originals: Uint8Array[]): Promise<BatchAnswer> {
    const stored: OutputFile[] = [];
    const files = await eachOrFault(originals, async (original) => {
      const { file, ...findings } = await this.storeBlobs(kind, original);
      stored.push(file);
      return { sha256: file.hash, ...findings };
    });
    await saveFiles(this.platform.database, kind, stored);
    return { files };
  }

  private async storeBlobs(kind: Kind, original: Uint8Array) {
    const { settings } = this.platform;
    checkFileSize(kind, original.length, settings.SEASON_GLB_MB);
    const linked = await this.linked(kind, original, { asksAgain: true });
    const prepared = await this.preparer.call('prepare', kind, original, undefined, [], linked);
    const { copy, slips = [], extension = KINDS[kind].extensions[0] } = prepared;
    const blobs = openBlobs(settings);
    // Most texts are their own copy, and each blob that is written waits for the disk twice.
    const kept = blobs.put(original);
    const isOwnCopy = Buffer.compare(original, copy) === 0;
    const [hash, copyHash] = await Promise.all([kept, isOwnCopy ? kept : blobs.put(copy)]);
    const bytes = original.length;
    const measures = { bytes, ...prepared.measures };
    const file = {
      kind,
      hash,
      bytes,
      extension,
      copyHash,
      copyBytes: copy.length,
      measures,
      slips,
      unshowable: prepared.unshowable ?? null,
      copyVersion: COPY_VERSION,
    };
    return { file, ...findingsOf(prepared) };
  }

  /** The file with a copy in which a contest's own names are masked too. */
  async masked(stored: OutputFile, contest: ContestNames): Promise<OutputFile> {
    const { settings, database } = this.platform;
    const file = await this.upToDate(stored);
    const { kind } = file;
    const job = await this.maskingJob(file, contest);
    if (!job) return file;
    const { original, usual, names, rules } = job;
    const linked = await this.linked(kind, original, { asksAgain: false });
    const { copy, unshowable } = await this.preparer.call(
      'prepare',
      kind,
      original,
      names,
      rules,
      linked,
    );
    if (unshowable) return { ...file, unshowable };
    if (usual.equals(copy)) return file;
    const own = { ...file, copyHash: await openBlobs(settings).put(copy), copyBytes: copy.length };
    await saveCopy(database, own);
    return own;
  }

  private async linked(kind: Kind, original: Uint8Array, options: { asksAgain: boolean }) {
    if (!LOADS_LIBRARIES.includes(kind)) return undefined;
    const needs = await this.preparer.call('needs', kind, original);
    return needs && link(needs, this.libraries.source(options));
  }

  private async upToDate(file: OutputFile): Promise<OutputFile> {
    if (file.copyVersion === COPY_VERSION) return file;
    return (await this.store(file.kind, await readBlob(this.platform.settings, file.hash))).file;
  }

  /** What `masked` hides in it, as it was written. */
  async maskedNames(file: OutputFile, contest: ContestNames): Promise<string[]> {
    const job = await this.maskingJob(file, contest);
    return job ? this.preparer.call('maskedNames', file.kind, job.original, job.names) : [];
  }

  /** Undefined if the file holds no name, and moderators' words have no bearing on it. */
  private async maskingJob(
    { kind, hash, copyHash, unshowable }: OutputFile,
    { models, exempt }: ContestNames,
  ) {
    const { settings, database } = this.platform;
    if (!KINDS[kind].hasWords || unshowable) return undefined;
    // Folders called A and B must not take every "a" out of a text.
    const telling = models.filter((name) => /\p{L}/u.test(name) && name.length > 1);
    const names = { models: telling, others: settings.MASKED_NAMES, exempt };
    const usual = await readBlob(settings, copyHash);
    const rules = KINDS[kind].hasCalls ? await wordRules(database) : [];
    if (rules.length === 0 && !(await this.preparer.call('mayMask', usual, names)))
      return undefined;
    return { names, rules, usual, original: await readBlob(settings, hash) };
  }

  async preview(kind: Kind, copy: Uint8Array, size: Size): Promise<Uint8Array> {
    return this.preparer.call('preview', kind, copy, size);
  }

  async byHash(hash: string): Promise<Download> {
    const blob = await findBlob(this.platform.database, hash);
    if (!blob) throw noSuchFile();
    const { copy } = KINDS[blob.kind];
    const likeCopy = (blob.extension ?? copy.extension) === copy.extension;
    return {
      open: () => openBlob(this.platform.settings, hash),
      bytes: blob.bytes,
      type: likeCopy ? copy.type : 'application/octet-stream',
    };
  }
}
