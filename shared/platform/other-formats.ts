// Files that people hand over in place of a table or other text. Each is known by how it starts, so
// that its refusal can say what it is and what to do about it.

const SAVE_AS_CSV = 'save the sheet as "CSV UTF-8"';
const START_LENGTH = 16 * 1024;

/* eslint-disable no-control-regex -- These formats' marks are control bytes. */
const FORMATS: [start: RegExp, what: string, advice: string][] = [
  // Workbooks are zip archives, and differ from others in the names of the files inside.
  [
    /^PK\x03\x04.*(xl\/(workbook|worksheets|_rels|theme|styles)|opendocument\.spreadsheet|Index\/Document\.iwa)/s,
    'a workbook',
    SAVE_AS_CSV,
  ],
  [/^\xd0\xcf\x11\xe0/, 'an old or locked Office file, such as an .xls workbook', SAVE_AS_CSV],
  [
    /^PK\x03\x04.*(word\/(document|_rels)|opendocument\.text)|^\{\\rtf/s,
    "a word processor's document",
    'save it as plain text',
  ],
  [/^%PDF-\d/, 'a PDF', 'give the data that it was made from'],
  [/^PK(\x03\x04|\x05\x06)/, 'a zip archive', 'unpack it'],
  [/^(.{257}ustar[\0 ]|7z\xbc\xaf|Rar!\x1a)/s, 'an archive', 'unpack it'],
  [/^(\x1f\x8b|\x28\xb5\x2f\xfd|\xfd7zXZ|BZh\d1AY)/, 'compressed', 'unpack it'],
  [/^PAR1\x15/, 'a Parquet file', 'export it as CSV or JSON Lines'],
  [/^(ARROW1\0|\xff{4})/, 'an Arrow file', 'export it as CSV or JSON Lines'],
  [/^SQLite format 3\0/, 'an SQLite database', 'export its table as CSV or JSON'],
  [/^\x80[\x02-\x05]/, 'a Python pickle', 'export it as CSV or JSON Lines'],
  [/^version https:\/\/git-lfs\./, 'only a Git LFS pointer', 'fetch its file with "git lfs pull"'],
];
/* eslint-enable no-control-regex */

/** The fault of a file in one of these formats, to follow its name. Undefined for any other. */
export function otherFormat(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, START_LENGTH));
  const found = FORMATS.find(([mark]) => mark.test(start));
  return found && `is ${found[1]}: ${found[2]}`;
}
