import { sha256Hex } from '../../platform/digest.ts';
import { CELL_COUNT, colorText, EMPTY, HEIGHT, pointOf, REACH, type Grid } from './world.ts';

/** Up to four letters as one number, since a word is as quick to write as a letter. */
function wordOf(text: string, start = 0): number {
  let word = 0;
  for (let at = start; at < start + 4; at++) word = (word << 8) | text.charCodeAt(at);
  return word;
}

const LONGEST_LINE = '-24,48,-24,#ff8800\n'.length;
const COORDINATES = Array.from({ length: REACH + HEIGHT + 1 }, (_, at) => `${at - REACH},`).map(
  (text) => ({ word: wordOf(text), length: text.length }),
);

/** Most of the world is empty, and a loop this small passes over it several times faster. */
function nextBlock(grid: Grid, from: number): number {
  const empty = EMPTY;
  let cell = from;
  while (cell < grid.length && grid[cell] === empty) cell++;
  return cell;
}

let listing: DataView | undefined;

/** Gives the place after it. */
function writeCoordinate(view: DataView, start: number, coordinate: number): number {
  const text = COORDINATES[coordinate + REACH];
  view.setInt32(start, text?.word ?? 0);
  return start + (text?.length ?? 0);
}

/** The hash of a line for each block that stands, whichever operations put it there. */
export function gridDigest(grid: Grid, hash: (listing: Uint8Array) => string = sha256Hex): string {
  const view = (listing ??= new DataView(new ArrayBuffer(CELL_COUNT * LONGEST_LINE)));
  const endings = new Map<number, { first: number; second: number }>();
  let length = 0;
  for (let cell = nextBlock(grid, 0); cell < grid.length; cell = nextBlock(grid, cell + 1)) {
    const color = grid[cell] ?? EMPTY;
    let ending = endings.get(color);
    if (!ending) {
      const text = `${colorText(color)}\n`;
      endings.set(color, (ending = { first: wordOf(text), second: wordOf(text, 4) }));
    }
    const at = pointOf(cell);
    length = writeCoordinate(view, length, at[0]);
    length = writeCoordinate(view, length, at[1]);
    length = writeCoordinate(view, length, at[2]);
    view.setInt32(length, ending.first);
    view.setInt32(length + 4, ending.second);
    length += 8;
  }
  return hash(new Uint8Array(view.buffer, 0, length));
}
