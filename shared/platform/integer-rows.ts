const BLOCK_BITS = 12;
const BLOCK_ROWS = 2 ** BLOCK_BITS;

/**
 * A growing list of rows, each of three 32-bit integers. A million objects would cost ten times the
 * memory, and the garbage collector would copy each of them twice.
 */
export class IntegerRows {
  length = 0;
  private readonly blocks: Int32Array[] = [];

  /** Gives the new row's number. */
  push(first: number, second: number, third: number): number {
    const block = (this.blocks[this.length >> BLOCK_BITS] ??= new Int32Array(3 * BLOCK_ROWS));
    const start = 3 * (this.length & (BLOCK_ROWS - 1));
    block[start] = first;
    block[start + 1] = second;
    block[start + 2] = third;
    return this.length++;
  }

  at(row: number, column: 0 | 1 | 2): number {
    return this.blocks[row >> BLOCK_BITS]?.[3 * (row & (BLOCK_ROWS - 1)) + column] ?? 0;
  }
}
