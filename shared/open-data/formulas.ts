/** The CSV writer puts an apostrophe before text that a spreadsheet would run as a formula. */
const GUARDED = /^'+[=+\-@\t\r＝＋－＠]/;

/** Text that already looks guarded gets one more apostrophe, or it would read back without its own. */
export const keepApostrophe = (text: string) => (GUARDED.test(text) ? `'${text}` : text);

/** The text that a cell of an export was written from. */
export const unguardFormula = (cell: string) => (GUARDED.test(cell) ? cell.slice(1) : cell);
