// The contents of bundles, kept in the database so that every hub has them and a backup holds them.
// They are stored by hash, so two processes that publish the same file at once store it once.
import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gunzip, gzip } from 'node:zlib';
import type { Database, Json } from '../platform/database/database.ts';

declare module '../platform/database/database.ts' {
  interface Tables {
    bundleFiles: { sha256: string; pieces: Json<string[]> };
    bundlePieces: { sha256: string; gzipped: Uint8Array };
  }
}

const PIECE_BYTES = 1024 * 1024;

export type Content = string | AsyncIterable<string>;

/** Whole pieces, and then a shorter one, which may be empty. */
async function* inPieces(content: Content): AsyncGenerator<Buffer> {
  let waiting: Buffer[] = [];
  let length = 0;
  for await (const text of typeof content === 'string' ? [content] : content) {
    const bytes = Buffer.from(text);
    waiting.push(bytes);
    if ((length += bytes.length) < PIECE_BYTES) continue;
    let rest = Buffer.concat(waiting);
    for (; rest.length >= PIECE_BYTES; rest = rest.subarray(PIECE_BYTES)) {
      yield rest.subarray(0, PIECE_BYTES);
    }
    [waiting, length] = [[rest], rest.length];
  }
  yield Buffer.concat(waiting);
}

export async function storeFile(database: Database, content: Content) {
  const whole = createHash('sha256');
  const pieces: string[] = [];
  let bytes = 0;
  for await (const piece of inPieces(content)) {
    const sha256 = createHash('sha256').update(piece).digest('hex');
    await database
      .insertInto('bundlePieces')
      .values({ sha256, gzipped: await promisify(gzip)(piece) })
      .onConflict((conflict) => conflict.doNothing())
      .execute();
    whole.update(piece);
    pieces.push(sha256);
    bytes += piece.length;
  }
  const sha256 = whole.digest('hex');
  await database
    .insertInto('bundleFiles')
    .values({ sha256, pieces: JSON.stringify(pieces) })
    .onConflict((conflict) => conflict.doNothing())
    .execute();
  return { bytes, sha256 };
}

export async function* storedFile(database: Database, sha256: string): AsyncGenerator<Buffer> {
  const { pieces } = await database
    .selectFrom('bundleFiles')
    .select('pieces')
    .where('sha256', '=', sha256)
    .executeTakeFirstOrThrow();
  for (const piece of pieces) {
    const { gzipped } = await database
      .selectFrom('bundlePieces')
      .select('gzipped')
      .where('sha256', '=', piece)
      .executeTakeFirstOrThrow();
    yield await promisify(gunzip)(gzipped);
  }
}
