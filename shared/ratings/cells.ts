// Apostrophes count as part of the start, so that a name which really begins "'=" survives too.
const FORMULA = /^'*[=+\-@\t\r＝＋－＠]/;

/** Keeps a spreadsheet from running text as a formula. */
export function escapeCell(text: string): string {
  return FORMULA.test(text) ? `'${text}` : text;
}

export function unescapeCell(cell: string): string {
  return cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell;
}
