import { isDeepStrictEqual } from 'node:util';
import type { PublishedBallot } from '../../../shared/open-data/ballots.ts';
import { decodePieces, type Pieces } from '../../../shared/platform/decoding.ts';
import { votesTable } from './votes-file.ts';

/** A place in a `votes.csv`, which can move on by reading its lines or by finding them in another. */
export class VoteCursor {
  private readonly table;
  private readonly pieces;
  private unread = '';
  private hasEnded = false;

  constructor(source: Pieces, name: string) {
    this.table = votesTable(name);
    this.pieces = decodePieces(source);
  }

  /** The ballots of some more lines, which may be none. Undefined past the end. */
  async read(mostLines = Infinity): Promise<PublishedBallot[] | undefined> {
    if (this.hasEnded) return undefined;
    const { text } = await this.nextLines(this.table.header.length > 0 ? mostLines : 1);
    this.unread = this.unread.slice(text.length);
    this.hasEnded = text === '';
    return this.table.rowsAfter(text || undefined);
  }

  /** Moves both past this one's next lines if they are the other's too, and so are the same ballots. */
  async passWith(other: VoteCursor): Promise<boolean> {
    const { header } = this.table;
    if (header.length === 0 || !isDeepStrictEqual(header, other.table.header)) return false;
    if (!this.table.csv.isBetweenRows || !other.table.csv.isBetweenRows) return false;
    const { text, lines } = await this.nextLines(Infinity);
    // After a quote, a line's end need not be a row's.
    if (lines === 0 || text.includes('"')) return false;
    while (other.unread.length < text.length && (await other.takePiece()));
    if (other.unread.slice(0, text.length) !== text) return false;
    for (const cursor of [this, other]) {
      cursor.unread = cursor.unread.slice(text.length);
      cursor.table.csv.line += lines;
    }
    return true;
  }

  async close(): Promise<void> {
    await this.pieces.return(undefined);
  }

  /** Whole lines, or part of one that is longer than a piece. Empty at the end. */
  private async nextLines(most: number) {
    if (!this.unread.includes('\n')) while ((await this.takePiece()) && !this.unread);
    const { unread } = this;
    let [lines, length] = [0, 0];
    for (; lines < most; lines++) {
      const end = unread.indexOf('\n', length);
      if (end < 0) break;
      length = end + 1;
    }
    return { text: lines > 0 ? unread.slice(0, length) : unread, lines };
  }

  private async takePiece(): Promise<boolean> {
    const piece = await this.pieces.next();
    if (!piece.done) this.unread += piece.value;
    return !piece.done;
  }
}
