import { operationSchema, readOperation } from './operations.ts';
import { visitCells } from './shapes.ts';
import { EMPTY, emptyGrid, MAX_BLOCKS } from './world.ts';

export interface CallReport {
  applied: number;
  /** Why each bad operation was skipped. */
  problems: string[];
  overCap: number;
}

/** A build in progress. */
export class Scene {
  readonly grid = emptyGrid();
  blocks = 0;
  overCap = 0;

  /** A caller with many builds may give the schema compiled, which a page's security policy forbids. */
  constructor(private readonly schema = operationSchema) {}

  emptied(): this {
    this.grid.fill(EMPTY);
    this.blocks = this.overCap = 0;
    return this;
  }

  apply(rawOperations: readonly unknown[]): CallReport {
    const overCapBefore = this.overCap;
    const problems = rawOperations.flatMap((raw, index) => this.applyOne(raw, index) ?? []);
    const applied = rawOperations.length - problems.length;
    return { applied, problems, overCap: this.overCap - overCapBefore };
  }

  /** Says why, if it is skipped. */
  applyOne(raw: unknown, index: number): string | undefined {
    const read = readOperation(raw, this.schema);
    if ('problem' in read) return `op ${index + 1} was skipped: ${read.problem}`;
    const color = read.operation.op === 'remove' ? EMPTY : read.operation.color;
    visitCells(read.operation, (cell) => this.paint(cell, color));
    return undefined;
  }

  private paint(cell: number, color: number): void {
    const change = Number(color !== EMPTY) - Number(this.grid[cell] !== EMPTY);
    if (this.blocks + change > MAX_BLOCKS) {
      this.overCap++;
      return;
    }
    this.blocks += change;
    this.grid[cell] = color;
  }
}
