import { Refusal } from '../../shared/platform/errors.ts';
import { plainLine, shortened } from '../../shared/platform/text.ts';
import { keyword } from '../../shared/ratings/cells.ts';

/** The usual names of the two competitors' columns, in order of preference. */
export const SIDE_SPELLINGS = [
  { a: 'competitor_a', b: 'competitor_b' },
  { a: 'model_a', b: 'model_b' },
  { a: 'left', b: 'right' },
  { a: 'generator_1', b: 'generator_2' },
] as const;

/** The last stands for a layout with one column for each outcome. */
const CHOICE_SPELLINGS = ['choice', 'winner', 'preference', 'winner_model_a'] as const;

export const quoted = (cell: string) => `"${shortened(plainLine(cell), 60)}"`;

export function refuse(cause: string): never {
  throw new Refusal('invalid', cause);
}

/** Says which cell was empty, so that the reader of a record can say what it found there instead. */
export class EmptyCell extends Refusal {
  constructor(
    readonly column: number,
    message: string,
  ) {
    super('invalid', message);
  }
}

export class Header {
  private readonly keywords: string[];
  private readonly renamed: Map<string, string>;

  /** `columns` gives the file's own name for any of ours. */
  constructor(
    readonly cells: string[],
    columns: Record<string, string> = {},
    readonly separator = ',',
  ) {
    this.keywords = cells.map(keyword);
    this.renamed = new Map(Object.entries(columns).map(([ours, own]) => [keyword(ours), own]));
  }

  /** Every spelling of the competitors' columns that is present. */
  get sides() {
    return SIDE_SPELLINGS.filter(({ a, b }) => this.has(a) && this.has(b));
  }

  get choice() {
    return CHOICE_SPELLINGS.find((name) => this.has(name));
  }

  /** How much a row looks like a header. */
  get likeness(): number {
    const known = [...SIDE_SPELLINGS.flatMap(({ a, b }) => [a, b]), ...CHOICE_SPELLINGS];
    return known.filter((name) => this.has(name)).length;
  }

  /** What the file calls one of our columns. */
  nameOf(name: string): string {
    return this.renamed.get(keyword(name)) ?? name;
  }

  has(name: string): boolean {
    return this.first(name) >= 0;
  }

  first(name: string): number {
    return this.keywords.indexOf(keyword(this.nameOf(name)));
  }

  /** Where a column is, or -1. */
  column(name: string): number {
    const at = this.first(name);
    if (at === this.keywords.lastIndexOf(keyword(this.nameOf(name)))) return at;
    return refuse(`two columns are called ${this.nameOf(name)}. Rename one`);
  }

  required(name: string): number {
    return this.has(name) ? this.column(name) : this.lacks(`a ${this.nameOf(name)} column`);
  }

  refuseEmpty(name: string, advice = ''): never {
    throw new EmptyCell(this.first(name), `${this.nameOf(name)} is empty${advice}`);
  }

  /** Refuses a header that does not name the competitors, the choice and every renamed column. */
  check(): void {
    for (const ours of this.renamed.keys()) this.required(ours);
    const sides = SIDE_SPELLINGS.map(({ a, b }) => `${a} and ${b}`).join(', or ');
    const missing = [
      ...(this.sides.length > 0 ? [] : [`the competitors' columns (${sides})`]),
      ...(this.choice ? [] : [`the choice's column (${CHOICE_SPELLINGS.join(' or ')})`]),
    ];
    if (missing.length > 0) this.lacks(missing.join(' and '));
  }

  private lacks(what: string): never {
    const seen = shortened(plainLine(this.cells.join(this.separator)), 160);
    return refuse(`the header lacks ${what}. It reads "${seen}". Use --column to name others`);
  }
}
