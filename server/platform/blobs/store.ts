import type { Readable } from 'node:stream';

/** Files kept for ever, each under the SHA-256 of its content. */
export interface BlobStore {
  /** Gives the hash once the bytes are safely stored. Storing them again changes nothing. */
  put(bytes: Uint8Array): Promise<string>;
  /** Undefined if nothing is stored under this hash. */
  open(hash: string): Promise<Readable | undefined>;
}

/** The same on disk and in a bucket, so that a folder can be copied from one to the other. */
export function blobPath(hash: string): string {
  if (!/^[\da-f]{64}$/.test(hash)) throw new Error('A blob is named by its SHA-256.');
  return `${hash.slice(0, 2)}/${hash}`;
}

/** Works off the event loop, since a blob may be tens of megabytes. */
export async function contentHash(bytes: Uint8Array): Promise<string> {
  const digest = await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>);
  return Buffer.from(digest).toString('hex');
}
