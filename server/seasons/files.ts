import { Readable } from 'node:stream';
import { LRUCache } from 'lru-cache';
import { KINDS } from '../../shared/outputs/kinds.ts';
import { mapInTurns } from '../../shared/platform/turns.ts';
import { kindOf, type Plan } from '../../shared/seasons/plan.ts';
import type { MaskedFiles } from '../../shared/seasons/protocol.ts';
import { filesByHash, type OutputFile } from '../outputs/file-store.ts';
import { noSuchFile, type Download, type OutputFiles } from '../outputs/files.ts';
import { PREPARED_AT_ONCE } from '../outputs/preparer.ts';
import type { Platform } from '../platform/platform.ts';
import { Thread } from '../platform/thread.ts';
import { outputByBlindId, setOutputFile, type StoredOutput } from './output-store.ts';
import type { DrawApi } from './sample/draw-thread.ts';

export const namesIn = ({ competitors }: Plan) =>
  competitors.flatMap(({ name, model }) => [name, model ?? name]);

const maskingOf = (plan: Plan) => ({ models: namesIn(plan), exempt: plan.unmasked });

/** A season's outputs as voters get them. The sample's copies are made when someone asks. */
export class SeasonFiles {
  private readonly drawer = new Thread<DrawApi>('server/seasons/sample/draw-thread', {
    work: 'Drawing a sample',
    seconds: 120,
    heapMb: 1024,
  });
  private readonly samples = new LRUCache<string, Uint8Array, StoredOutput>({
    max: 64,
    fetchMethod: (_id, _stale, { context }) =>
      this.drawer.call('copyOf', context.competitor, context.promptId),
  });

  constructor(
    private readonly platform: Platform,
    private readonly files: OutputFiles,
  ) {
    platform.lifetime.onEnd(() => this.drawer.stop());
  }

  /** Call this before the sample season closes, since a bundle names files that must never change. */
  async storeSample(output: StoredOutput): Promise<void> {
    const original = await this.drawer.call('originalOf', output.competitor, output.promptId);
    const { file } = await this.files.store('glb', original);
    await setOutputFile(this.platform.database, output, file);
  }

  /** These files, each with a copy in which all of the season's names are masked. */
  async masked(plan: Plan, outputs: StoredOutput[]): Promise<OutputFile[]> {
    return this.mapFiles(plan, outputs, (file) => this.files.masked(file, maskingOf(plan)));
  }

  /** The outputs' files in which a name is masked, each with those names. */
  async maskedNames(plan: Plan, outputs: StoredOutput[]): Promise<MaskedFiles> {
    const files = await this.mapFiles(plan, outputs, async (file) => ({
      sha256: file.hash,
      names: await this.files.maskedNames(file, maskingOf(plan)),
    }));
    return { files: files.filter(({ names }) => names.length > 0) };
  }

  /** A few at a time, so that no process waits for the disk and memory does not grow with the season. */
  private async mapFiles<Result>(
    plan: Plan,
    outputs: StoredOutput[],
    work: (file: OutputFile) => Promise<Result>,
  ): Promise<Result[]> {
    const hashes = outputs.flatMap(({ fileHash }) => fileHash ?? []);
    const files = await filesByHash(this.platform.database, kindOf(plan), hashes);
    return mapInTurns(files, 2 * PREPARED_AT_ONCE, work);
  }

  async byBlindId(blindId: string): Promise<Download> {
    const output = await outputByBlindId(this.platform.database, blindId);
    if (!output || output.failure !== null || output.takenDown !== null) throw noSuchFile();
    if (output.copyHash) return this.files.byHash(output.copyHash);
    const drawn = await this.samples.forceFetch(output.blindId, { context: output });
    const open = () => Promise.resolve(Readable.from([drawn]));
    return { open, bytes: drawn.length, type: KINDS.glb.copy.type };
  }
}
