import { closeSync, openSync, readSync } from 'node:fs';

const PIECE_BYTES = 64 * 1024;

/** For a command, which has nothing else to do meanwhile. A stream hands each piece between two threads. */
export function* piecesOf(file: string): Generator<Buffer> {
  const descriptor = openSync(file, 'r');
  try {
    for (let room = Buffer.alloc(0); ;) {
      // What a short read left over serves the next, which usually only finds the end.
      if (room.length === 0) room = Buffer.allocUnsafe(PIECE_BYTES);
      const length = readSync(descriptor, room);
      if (length === 0) return;
      yield room.subarray(0, length);
      room = room.subarray(length);
    }
  } finally {
    closeSync(descriptor);
  }
}

/** The same bytes in pieces of one size, and then a shorter one, which may be empty. */
export async function* inPieces(
  content: AsyncIterable<Buffer | string> | Iterable<string>,
  size: number,
): AsyncGenerator<Buffer, undefined> {
  let waiting: Buffer[] = [];
  let length = 0;
  for await (const part of content) {
    const bytes = typeof part === 'string' ? Buffer.from(part) : part;
    waiting.push(bytes);
    if ((length += bytes.length) < size) continue;
    let rest = Buffer.concat(waiting);
    for (; rest.length >= size; rest = rest.subarray(size)) yield rest.subarray(0, size);
    [waiting, length] = [[rest], rest.length];
  }
  yield Buffer.concat(waiting);
}
