// The `compression` middleware starts a stream for each answer, which costs more than all the rest
// of most requests. Here a text is packed once for all who get it.
import { constants, crc32, deflateRawSync, gzipSync } from 'node:zlib';
import type { Response } from 'express';
import { LRUCache } from 'lru-cache';

/** A shorter text fits one packet as it is. */
const LEAST_CHARACTERS = 1024;
/** Records are mostly hashes, on which higher levels spend much time for little. */
const level = 3;
/** Takes about a millisecond to pack. */
const BLOCK_BYTES = 64 * 1024;

/** Found by the text itself, so what is kept is never stale, and never another visitor's. */
const packed = new LRUCache<string, Buffer>({
  max: 200,
  maxSize: 8 * 2 ** 20,
  sizeCalculation: (bytes, text) => bytes.length + text.length,
  memoMethod: (text) => gzipSync(text, { level }),
});

/** Changes this response's `send`, which `json` uses too. */
export function packWholeTexts(response: Response): void {
  const send = response.send.bind(response);
  response.send = (body: unknown) => {
    const isLong = typeof body === 'string' && body.length >= LEAST_CHARACTERS;
    if (!isLong || !response.req.acceptsEncodings('gzip')) return send(body);
    const [type] = (response.get('Content-Type') ?? 'text/html').split(';');
    response.set({ 'Content-Type': `${type}; charset=utf-8`, 'Content-Encoding': 'gzip' });
    response.vary('Accept-Encoding');
    return send(packed.memo(body));
  };
}

const [GZIP_HEADER, LAST_BLOCK] = [gzipSync('').subarray(0, 10), deflateRawSync('')];

/** Lasts as long as whoever made the piece keeps it for other downloads. */
const blocksOfPieces = new WeakMap<Uint8Array, Buffer[]>();

/**
 * One gzip file, of blocks that are packed apart and so can be shared between downloads. zlib's
 * own streams cannot take a block that is packed already.
 */
export async function* gzipInBlocks(pieces: AsyncIterable<string | Uint8Array>) {
  yield GZIP_HEADER;
  let [checksum, length] = [0, 0];
  for await (const piece of pieces) {
    const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
    const blocks = blocksOfPieces.get(bytes) ?? [];
    blocksOfPieces.set(bytes, blocks);
    for (let index = 0; index * BLOCK_BYTES < bytes.length; index++) {
      const part = bytes.subarray(index * BLOCK_BYTES, (index + 1) * BLOCK_BYTES);
      [checksum, length] = [crc32(part, checksum), length + part.length];
      yield (blocks[index] ??= deflateRawSync(part, {
        level,
        finishFlush: constants.Z_SYNC_FLUSH,
      }));
    }
  }
  const trailer = Buffer.alloc(8);
  trailer.writeUInt32LE(checksum);
  trailer.writeUInt32LE(length % 2 ** 32, 4);
  yield Buffer.concat([LAST_BLOCK, trailer]);
}
