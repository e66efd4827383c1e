// The one reader of CSV. Papa Parse splits the cells, and this module finds the header and counts the lines.
import Papa from 'papaparse';
import { Refusal } from './errors.ts';

export const MAX_ROW_MEGABYTES = 16;
export const MAX_ROW_LENGTH = MAX_ROW_MEGABYTES * 2 ** 20;

/** How much of a file's start is searched for the header. */
export const HEAD_LENGTH = 64 * 1024;
const LINES_ABOVE_HEADER = 100;
const SEPARATORS = [',', ';', '\t', '|'];

export interface CsvHeader {
  names: string[];
  separator: string;
  line: number;
}

const filled = (cell: string) => cell.trim() !== '';

/** Papa Parse takes one kind of line end. A return at the very end may be half of one, so it waits. */
const withLineFeeds = (text: string) =>
  text.includes('\r') ? text.replace(/\r\n|\r(?!$)/g, '\n') : text;

/**
 * Mends two things that people type and CSV forbids: a space before a cell's quotes, as in `a, "b"`, and a
 * cell that only starts with a quotation, as in `"Hi" there`. Well-formed CSV has neither, and is unchanged.
 */
function withMendedQuotes(lines: string, separator: string): string {
  const ends = `${separator}\n`;
  const padding = new RegExp(`(^|[${ends}])[^\\S${ends}]+(?="(?:"")*[^"${ends}])`, 'g');
  const quotation = new RegExp(
    `(^|[${ends}])("[^"${ends}][^"\n]*" *[^"\\s${ends}][^${ends}]*)`,
    'g',
  );
  return lines
    .replace(padding, '$1')
    .replace(quotation, (_, before: string, cell: string) => before + Papa.unparse([[cell]]));
}

/** The rows that could be a file's header: each of its first lines, as each separator splits it. */
export function possibleHeaders(text: string): CsvHeader[] {
  const head = withLineFeeds(`${text.slice(0, HEAD_LENGTH)}\n`);
  const headers = SEPARATORS.flatMap((separator) => {
    const lines = withMendedQuotes(head, separator);
    const options = { delimiter: separator, newline: '\n', preview: 1, fastMode: false } as const;
    let start = 0;
    return lines.split('\n', LINES_ABOVE_HEADER + 1).flatMap(({ length }, at) => {
      const { data, errors } = Papa.parse<string[]>(lines.slice(start), options);
      const [names = []] = data;
      start += length + 1;
      return errors.length === 0 && names.some(filled) ? { names, separator, line: at + 1 } : [];
    });
  });
  return headers.sort((one, other) => one.line - other.line);
}

export const hasExtraCells = (cells: string[], { names }: CsvHeader) =>
  cells.length > names.length && cells.slice(names.length).some(filled);

/**
 * Hands over each row of a text that is written to it in pieces. Given a header, it reads a file as people
 * save it, and passes over the lines above the header, the header wherever it is repeated, and empty rows.
 * A cell keeps its whole piece in memory, so store only a `detached` one.
 */
export class CsvReader {
  /** Where the row that is being handed over, or was refused, starts. */
  line = 1;
  /** The same place as a spreadsheet numbers it, where a cell's own line breaks do not count. */
  row = 1;
  private readonly parser: Papa.Parser;
  /** The text that has not been handed over. */
  private waiting = '';
  private triedLength = 0;

  constructor(
    private readonly onRow: (cells: string[]) => void,
    private readonly header?: CsvHeader,
  ) {
    // Papa Parse's own streams neither limit a row's length nor say on which line it starts.
    this.parser = new Papa.Parser({ delimiter: header?.separator, fastMode: false });
  }

  get isBetweenRows(): boolean {
    return this.waiting === '';
  }

  write(piece: string): void {
    // The last piece's row is finished apart, so that this whole piece need not be copied onto it.
    const firstLine = piece.indexOf('\n') + 1;
    this.add(piece.slice(0, firstLine));
    this.add(piece.slice(firstLine));
  }

  private add(text: string): void {
    this.waiting += text;
    // An unfinished row is tried again only when it has doubled, which keeps the work linear.
    if (this.waiting.length < Math.min(2 * this.triedLength, MAX_ROW_LENGTH)) return;
    this.readWaiting();
    if (this.waiting.length <= MAX_ROW_LENGTH) return;
    const cause = `the row is over ${MAX_ROW_MEGABYTES} MB, or a quote in it never closes`;
    throw new Refusal('too-large', cause);
  }

  end(): void {
    if (/[^\n]/.test(this.waiting.slice(-1))) this.waiting += '\n';
    this.readWaiting();
    if (this.waiting) throw new Refusal('invalid', 'a quote opens here and never closes');
  }

  private readWaiting(): void {
    let text = withLineFeeds(this.waiting);
    while (this.line < (this.header?.line ?? 1) && text.includes('\n')) {
      text = text.slice(text.indexOf('\n') + 1);
      this.row = ++this.line;
    }
    const end = text.lastIndexOf('\n') + 1;
    const [lines, rest] = [text.slice(0, end), text.slice(end)];
    const hasQuotes = lines.includes('"');
    const mended =
      hasQuotes && this.header ? withMendedQuotes(lines, this.header.separator) : lines;
    const { data, errors, meta } = this.parser.parse(mended, 0, true) as Papa.ParseResult<string[]>;
    for (const cells of data.slice(0, errors[0]?.row)) {
      if (!this.isPassedOver(cells)) this.onRow(cells);
      this.row++;
      this.line += hasQuotes ? 1 + lineBreaksIn(cells) : 1;
    }
    checkQuotes(errors);
    this.waiting = mended.slice(meta.cursor) + rest;
    this.triedLength = this.waiting.length;
  }

  private isPassedOver(cells: string[]): boolean {
    if (!this.header) return false;
    const { names } = this.header;
    // The first cell settles nearly every row.
    const first = cells[0]?.trim();
    if (first && first !== names[0]?.trim()) return false;
    const isHeader = names.every((name, at) => name.trim() === cells[at]?.trim());
    return isHeader || !cells.some(filled);
  }
}

function lineBreaksIn(cells: string[]): number {
  let count = 0;
  for (const cell of cells) {
    for (let at = cell.indexOf('\n'); at >= 0; at = cell.indexOf('\n', at + 1)) count++;
  }
  return count;
}

/** Two stray quotes would make one cell of the rows between them, which would go unseen. */
function checkQuotes(errors: Papa.ParseError[]): void {
  if (errors.length === 0) return;
  const advice = 'Close it, and double any quote inside a cell';
  throw new Refusal('invalid', `a quote opens here and runs on past its cell. ${advice}`);
}
