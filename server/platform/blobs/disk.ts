import { open, rm, stat, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Readable } from 'node:stream';
import { makeFolder, renameForGood } from '../durable.ts';
import { randomHex } from '../ids.ts';
import { blobPath, contentHash, type BlobStore } from './store.ts';

export class DiskBlobs implements BlobStore {
  constructor(private readonly folder: string) {}

  async put(bytes: Uint8Array): Promise<string> {
    const hash = await contentHash(bytes);
    const file = join(this.folder, blobPath(hash));
    // Renamed into place, so that no reader or crash ever sees half a blob.
    const partial = `${file}.${randomHex(6)}.partial`;
    await makeFolder(dirname(file));
    try {
      await writeFile(partial, bytes, { flush: true });
      await renameForGood(partial, file);
    } catch (error) {
      await rm(partial, { force: true });
      throw error;
    }
    return hash;
  }

  async open(hash: string): Promise<Readable | undefined> {
    try {
      const file = join(this.folder, blobPath(hash));
      // Told no end, a stream takes two buffers of 64 KB even for the smallest file.
      const end = Math.max((await stat(file)).size - 1, 0);
      return (await open(file)).createReadStream({ end });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === 'ENOENT') return undefined;
      throw error;
    }
  }
}
