import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { HEAD_LENGTH } from '../../../shared/platform/csv.ts';
import { decodePieces, FileDecoder } from '../../../shared/platform/decoding.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import type { BallotSource } from '../reading.ts';

/** The start of a source, and then all of it, from one reading. */
export interface Peeked {
  head: Buffer;
  whole: AsyncIterable<Buffer>;
  close: () => void;
}

export async function peek(source: BallotSource): Promise<Peeked> {
  const pieces = (async function* () {
    for await (const piece of source) yield Buffer.isBuffer(piece) ? piece : Buffer.from(piece);
  })();
  const taken: Buffer[] = [];
  for (let size = 0; size < HEAD_LENGTH;) {
    const piece = await pieces.next();
    if (piece.done) break;
    size += piece.value.length;
    taken.push(piece.value);
  }
  const start = Buffer.concat(taken);
  async function* whole() {
    yield start;
    yield* pieces;
  }
  return {
    head: start.subarray(0, HEAD_LENGTH),
    whole: whole(),
    close: () => void pieces.return(),
  };
}

export const startsWith = ({ head }: Peeked, mark: string) =>
  head.toString('latin1', 0, mark.length) === mark;

export async function* gunzipped(whole: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  try {
    // A failure of either stream is thrown here.
    yield* pipeline(Readable.from(whole), createGunzip({ chunkSize: HEAD_LENGTH }), () => {});
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).code?.startsWith('Z_')) throw error;
    throw new Refusal('invalid', 'this gzip file is damaged or cut short');
  }
}

export interface FileText {
  head: string;
  whole: AsyncIterable<string>;
}

export const textOf = ({ head, whole }: Peeked): FileText => ({
  head: new FileDecoder().decode(head),
  whole: decodePieces(whole),
});
