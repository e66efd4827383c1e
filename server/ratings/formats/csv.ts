import { CsvReader, hasExtraCells, possibleHeaders } from '../../../shared/platform/csv.ts';
import { Header, quoted, refuse } from '../ballot-header.ts';
import type { Intake } from '../ballot-intake.ts';
import { rowReader } from '../ballot-rows.ts';
import { innerColumns } from './inner-columns.ts';
import { recordReader } from './records.ts';
import type { FileText } from './source.ts';

/** The first row that names the competitors and the choice, or else the row that comes nearest. */
function findHeader(head: string, intake: Intake) {
  const { columns } = intake.options;
  const rows = possibleHeaders(head).map((row) => {
    const inner = innerColumns(row.names, columns).map(({ name }) => name);
    return { ...row, header: new Header([...row.names, ...inner], columns, row.separator) };
  });
  const found = rows.find(({ header }) => header.sides.length > 0 && header.choice);
  if (found) return found;
  const [nearest] = rows.sort((one, other) => other.header.likeness - one.header.likeness);
  if (!nearest) {
    refuse(head.includes('"') ? 'a quote opens at its start and never closes' : 'it is empty');
  }
  if (/[\0\ufffd]/.test(nearest.names.join())) {
    refuse('this is not UTF-8 text. Save it as "CSV UTF-8"');
  }
  if (/^\s*<(!doctype|html|\?xml)/i.test(head)) {
    refuse('this is a web page or XML. Download the raw file, or save the sheet as "CSV UTF-8"');
  }
  if (/^\s*\[\s*["[]/.test(head)) {
    refuse('this is a JSON list, but its items are not objects with named fields');
  }
  return nearest;
}

export async function readCsv({ head, whole }: FileText, intake: Intake): Promise<void> {
  const found = findHeader(head, intake);
  const { separator, names } = found;
  intake.place = () => `line ${found.line}`;
  const hasInnerColumns = found.header.cells.length > names.length;
  const reader = hasInnerColumns
    ? recordReader(names, intake, separator)
    : rowReader(found.header, intake.options);

  function read(cells: string[]) {
    if (hasExtraCells(cells, found)) {
      const advice = `Put quotes around text that holds ${JSON.stringify(separator)}`;
      refuse(`it has ${cells.length} cells where the header has ${names.length}. ${advice}`);
    }
    if (cells.length <= reader.lastNeeded) {
      const row = quoted(cells.join(separator));
      refuse(`${row} has only ${cells.length} of the header's ${names.length} cells`);
    }
    return reader.read(cells);
  }

  const csv = new CsvReader((cells) => intake.take(read, cells), found);
  intake.place = () => `line ${csv.line}`;
  for await (const piece of whole) csv.write(piece);
  csv.end();
}
