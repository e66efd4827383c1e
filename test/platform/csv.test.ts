import { parse } from 'csv-parse/sync';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { csvLines } from '../../server/open-data/csv-lines.ts';
import { CsvReader, MAX_ROW_LENGTH } from '../../shared/platform/csv.ts';

/** With a header, the reader mends what people type. */
const HEADER = { names: ['one', 'two'], separator: ',', line: 1 };

function read(pieces, header) {
  const rows = [];
  const csv = new CsvReader((cells) => rows.push({ cells, line: csv.line }), header);
  for (const piece of pieces) csv.write(piece);
  csv.end();
  return rows;
}
const cellsIn = (pieces, header) => read(pieces, header).map(({ cells }) => cells);

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 6 });
const anyCell = fc.oneof(
  textOf('x', 'é', ' ', ';'),
  textOf('x', ',', '""', '\n', '\r', ' ').map((text) => `"${text}"`),
);
const anyFile = fc
  .array(fc.tuple(anyCell, fc.constantFrom(',', ',', '\n', '\r\n', '\r')), { maxLength: 30 })
  .chain((cells) => anyCell.map((last) => cells.flat().join('') + last));

it('reads well-formed CSV as another parser does, wherever the pieces end', () => {
  const property = fc.property(anyFile, fc.integer({ min: 1, max: 20 }), (file, size) => {
    const pieces = file.match(new RegExp(`[^]{1,${size}}`, 'g')) ?? [];
    const rows = parse(file.replace(/\r\n?/g, '\n'), { relax_column_count: true });
    expect(cellsIn(pieces)).toEqual(rows);
    expect(cellsIn(pieces, HEADER)).toEqual(rows.filter((cells) => cells.join('').trim()));
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it('starts below the header, whatever is above it, and knows the line of each row', () => {
  const file = '"Title\r\n\r\none,two\r\n"a\r\nb",c\r\n,\r\none,two\r\nd,e';
  expect(read(file, { ...HEADER, line: 3 })).toEqual([
    { cells: ['a\nb', 'c'], line: 4 },
    { cells: ['d', 'e'], line: 8 },
  ]);
});

it("takes text outside quotes only in people's files", () => {
  expect(cellsIn([' "a,b","c" d, """e"""\n'], HEADER)).toEqual([['a,b', '"c" d', '"e"']]);
  expect(() => read(['"c" d\n'])).toThrow('runs on past its cell');
});

it('refuses a row past the limit before the file ends', () => {
  let given = 0;
  function* endless() {
    for (yield '"'; ; given += 65_536) yield 'x'.repeat(65_536);
  }
  expect(() => read(endless())).toThrow('the row is over 16 MB');
  expect(given).toBeLessThanOrEqual(MAX_ROW_LENGTH);
});

it('writes the bytes that bundles were published with', () => {
  expect(csvLines([])).toBe('');
  expect(
    csvLines([
      ['Zoë', 'a, "b"', '=1+1', '-x,y', 'a;b'],
      ['', null, -1.5, 1e-7, 0],
    ]),
  ).toBe(`Zoë,"a, ""b""",'=1+1,"'-x,y",a;b\n,,-1.5,1e-7,0\n`);
});
