// What becomes of a table, a formula or code that is wider than its pane.

/** Any smaller, and a table could not be read from a distance. */
const SMALLEST_TABLE = 0.8;
/** Borders and rounding do not shrink with the letters. */
const SLACK = 0.97;

const shareThatFits = (box: Element) => box.clientWidth / box.scrollWidth;

/** Lets the keyboard reach whatever scrolls sideways. */
export function makeReachable(article: HTMLElement): void {
  const wide = [...article.querySelectorAll<HTMLElement>('.wide')];
  for (const part of wide.filter((box) => shareThatFits(box) < 1)) part.tabIndex = 0;
}

/** Gives each row several lines, with every cell under the heading of its column. */
function stack(table: HTMLTableElement): void {
  const headings = [...(table.tHead?.rows[0]?.cells ?? [])].map(({ innerText }) => innerText);
  table.toggleAttribute('data-stacked', true);
  for (const { cells } of table.rows)
    for (const cell of cells) cell.dataset.heading = headings[cell.cellIndex] ?? '';
}

/** For a screen that nobody can scroll. Code wraps by itself. */
export function shrinkToFit(article: HTMLElement): void {
  const parts = [...article.querySelectorAll<HTMLElement>('table, .formula:not(table *) > *')];
  for (const part of parts) {
    part.style.fontSize = '';
    part.removeAttribute('data-stacked');
  }
  // All are measured before any is changed, so that the text is laid out once.
  const measured = parts.map((part) => ({
    part,
    share: shareThatFits(part.closest('.wide, p, li, h2, h3, h4, h5, h6') ?? article),
    size: parseFloat(getComputedStyle(part).fontSize),
  }));
  for (const { part, share, size } of measured.filter(({ share }) => share < 1)) {
    if (part instanceof HTMLTableElement && share < SMALLEST_TABLE) stack(part);
    else part.style.fontSize = `${size * share * SLACK}px`;
  }
}
