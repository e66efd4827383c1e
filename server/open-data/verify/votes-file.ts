import { CHOICES } from '../../../shared/ballots/choices.ts';
import { PRESENT_REASONS } from '../../../shared/ballots/counting.ts';
import {
  VOTE_COLUMNS,
  type PublishedBallot,
  type VoteRow,
} from '../../../shared/open-data/ballots.ts';
import { CsvReader } from '../../../shared/platform/csv.ts';
import { decodePieces, type Pieces } from '../../../shared/platform/decoding.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { counted } from '../../../shared/platform/text.ts';
import { unescapeCell } from '../../../shared/ratings/cells.ts';

/** Reads a CSV file exactly as an arena writes it. `name` is for its refusals. */
class Table<Row> {
  header: string[] = [];
  private readRow: ((cells: string[]) => Row) | undefined;
  private page: Row[] = [];
  readonly csv = new CsvReader((cells) => this.take(cells));

  constructor(
    private readonly name: string,
    private readonly needed: readonly string[],
    private readonly readerFor: (header: string[]) => (cells: string[]) => Row,
  ) {}

  /** The rows that this text completes. No text means the end of the file. */
  rowsAfter(text?: string): Row[] {
    this.page = [];
    try {
      if (text === undefined) this.csv.end();
      else this.csv.write(text);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refuse(`${this.name}: line ${this.csv.line}: ${error.message}`);
    }
    return this.page;
  }

  /** A page of rows for each piece of the file, since waiting for each row would take longer than reading it. */
  async *pages(source: Pieces): AsyncGenerator<Row[]> {
    for await (const piece of decodePieces(source)) yield this.rowsAfter(piece);
    yield this.rowsAfter();
  }

  private take(cells: string[]): void {
    if (!this.readRow) {
      const missing = this.needed.find((column) => !cells.includes(column));
      if (missing) refuse(`the column ${missing} is missing`);
      [this.header, this.readRow] = [cells, this.readerFor(cells)];
      return;
    }
    const width = this.header.length;
    if (cells.length !== width)
      refuse(`it has ${counted(cells.length, 'cell')}, and the header ${width}`);
    this.page.push(this.readRow(cells));
  }
}

function refuse(cause: string): never {
  throw new Refusal('invalid', cause);
}

export async function* csvRows<Column extends string>(
  source: Pieces,
  name: string,
  needed: readonly Column[],
) {
  const readerFor = (header: string[]) => (cells: string[]) =>
    Object.fromEntries(header.map((column, at) => [column, cells[at]])) as Record<Column, string>;
  for await (const page of new Table(name, needed, readerFor).pages(source)) yield* page;
}

/** Files of earlier formats lack the browser and network keys. In the first, each voter key is a browser key. */
const NEEDED = Object.keys(VOTE_COLUMNS).filter((name) => name !== 'browser_key');

function ballotReader(header: string[]) {
  const at: Partial<Record<keyof VoteRow, number>> = Object.fromEntries(
    header.map((column, place) => [column, place]),
  );
  return (cells: string[]): PublishedBallot => {
    const cell = (place?: number) => (place === undefined ? '' : (cells[place] ?? ''));
    const text = (place?: number) => unescapeCell(cell(place));
    const chosen = cell(at.choice);
    const flag = cell(at.counted);
    const stated = cell(at.reason);
    const reason = stated ? PRESENT_REASONS.find((each) => each === stated) : null;
    if (reason === undefined || flag !== (reason ? 'false' : 'true')) {
      refuse(`counted is "${flag}" but the reason is "${stated}"`);
    }
    const position = Number(cell(at.position));
    if (Number.isNaN(position)) refuse(`"${cell(at.position)}" is not a position`);
    return {
      timestamp: cell(at.timestamp),
      fightId: cell(at.fight_id),
      promptId: text(at.prompt_id),
      competitors: { a: text(at.competitor_a), b: text(at.competitor_b) },
      choice: CHOICES.find((each) => each === chosen) ?? refuse(`"${chosen}" is not a choice`),
      voterKey: cell(at.voter_key) || null,
      reason,
      ballotId: cell(at.ballot_id),
      contestId: text(at.contest_id),
      position,
      browserKey: cell(at.browser_key ?? at.voter_key) || null,
      networkKey: cell(at.network_key) || null,
      names: at.name_a === undefined ? undefined : { a: text(at.name_a), b: text(at.name_b) },
      category: at.category === undefined ? undefined : text(at.category),
    };
  };
}

export const votesTable = (name: string) => new Table(name, NEEDED, ballotReader);
