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
