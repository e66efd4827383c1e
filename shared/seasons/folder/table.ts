import { CsvReader, hasExtraCells, possibleHeaders } from '../../platform/csv.ts';
import { Refusal } from '../../platform/errors.ts';
import { isRecord, unwrapJson } from '../../platform/json.ts';
import { keyword } from '../../ratings/cells.ts';
import { FileProblem } from './folder.ts';

/** Each column by the names that people give it, in order of preference. */
type Columns<Name extends string> = Record<Name, string[]>;
export type Row<Name extends string> = Record<Name, string> & { place: string };

export const isTable = (path: string) => /\.(csv|tsv|jsonl|ndjson)$/i.test(path);

function placesOf<Name extends string>(columns: Columns<Name>, header: string[]) {
  const keywords = header.map(keyword);
  const placeOf = (spellings: string[]) =>
    spellings.map((name) => keywords.indexOf(keyword(name))).find((at) => at >= 0) ?? -1;
  const entries = Object.entries<string[]>(columns).map(([name, all]) => [name, placeOf(all)]);
  return Object.fromEntries(entries) as Record<Name, number>;
}

function rowOf<Name extends string>(places: Record<Name, number>, cells: unknown[], place: string) {
  const text = (cell: unknown) =>
    typeof cell === 'string' ? cell : cell == null ? '' : JSON.stringify(cell);
  const entries = Object.entries<number>(places).map(([name, at]) => [name, text(cells[at])]);
  return { ...Object.fromEntries(entries), place } as Row<Name>;
}

const firstOf = (list: unknown): unknown => (Array.isArray(list) ? list[0] : undefined);

/** A turn of a chat is its words, or holds them as its `content`, which may hold an `answer`. */
function wordsOf(turn: unknown): unknown {
  if (Array.isArray(turn)) return turn.map(wordsOf).join('');
  return isRecord(turn) ? wordsOf(turn.content ?? turn.answer ?? turn.text) : turn;
}

/** Arena-Hard, and MT-Bench before it, write a prompt and its answer as a chat. Its first round counts. */
function withChat(item: Record<string, unknown>): Record<string, unknown> {
  const messages = Array.isArray(item.messages) ? item.messages.filter(isRecord) : [];
  const saidBy = (speaker: string) => messages.find(({ role }) => role === speaker);
  const choice = firstOf(item.choices);
  const chat = {
    prompt: saidBy('user') ?? firstOf(item.turns),
    output: saidBy('assistant') ?? (isRecord(choice) ? firstOf(choice.turns) : undefined),
  };
  const said = Object.entries(chat).filter(([, turn]) => turn !== undefined);
  return { ...Object.fromEntries(said.map(([name, turn]) => [name, wordsOf(turn)])), ...item };
}

/** JSON Lines, or one JSON list. */
function jsonRows<Name extends string>(file: string, text: string, columns: Columns<Name>) {
  const whole = unwrapJson(text);
  if (whole === undefined && /^\s*\[/.test(text))
    throw new FileProblem({ file, message: 'is not valid JSON' });
  const items: [string, unknown][] = Array.isArray(whole)
    ? whole.map((item, at) => [`item ${at + 1}`, item])
    : isRecord(whole)
      ? [['line 1', whole]]
      : text
          .split(/\r\n?|\n/)
          .flatMap((line, at) => (line.trim() ? [[`line ${at + 1}`, unwrapJson(line)]] : []));
  return items.map(([place, item]) => {
    if (!isRecord(item)) throw new FileProblem({ file, message: `${place} is not a JSON object` });
    const cells = withChat(item);
    return rowOf(placesOf(columns, Object.keys(cells)), Object.values(cells), place);
  });
}

/** The rows of a CSV, JSON or JSON Lines file. Undefined if no header has the `needed` columns. */
export function tableRows<Name extends string>(
  file: string,
  text: string,
  columns: Columns<Name>,
  needed: NoInfer<Name>[],
): Row<Name>[] | undefined {
  if (/\.(json|jsonl|ndjson)$/i.test(file)) {
    const rows = jsonRows(file, text, columns);
    return needed.every((name) => rows.some((row) => row[name])) ? rows : undefined;
  }
  const header = possibleHeaders(text).find(({ names }) =>
    needed.every((name) => placesOf(columns, names)[name] >= 0),
  );
  if (!header) return undefined;
  const places = placesOf(columns, header.names);
  const rows: Row<Name>[] = [];
  const csv = new CsvReader((cells) => {
    if (hasExtraCells(cells, header)) {
      const message = `row ${csv.row} has more cells than the header: put its text in quotes`;
      throw new FileProblem({ file, message });
    }
    rows.push(rowOf(places, cells, `row ${csv.row}`));
  }, header);
  try {
    csv.write(text);
    csv.end();
  } catch (error) {
    if (error instanceof FileProblem || !(error instanceof Refusal)) throw error;
    throw new FileProblem({ file, message: `line ${csv.line}: ${error.message}` });
  }
  return rows;
}
