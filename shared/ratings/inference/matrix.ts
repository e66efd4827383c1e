/** A pivot this small beside its first value belongs to a column that the earlier ones explain. */
const EXPLAINED = 1e-9;

/** Square, and symmetric wherever it is used. */
export class Matrix {
  readonly values: Float64Array;

  constructor(readonly size: number) {
    this.values = new Float64Array(size * size);
  }

  at(row: number, column: number): number {
    return this.values[row * this.size + column] ?? 0;
  }

  add(row: number, column: number, value: number): void {
    this.values[row * this.size + column] = this.at(row, column) + value;
  }

  row(row: number): Float64Array {
    return this.values.subarray(row * this.size, (row + 1) * this.size);
  }

  /** Two rows at a time, since each addition to one row's sum must wait for the last. */
  times(vector: Float64Array, rows = this.size): Float64Array {
    const { values, size } = this;
    const product = new Float64Array(rows);
    for (let row = 0; row < rows; row += 2) {
      const [start, next] = [row * size, Math.min(row + 1, rows - 1)];
      let one = 0;
      let other = 0;
      for (let at = 0; at < size; at++) {
        const factor = vector[at] ?? 0;
        one += (values[start + at] ?? 0) * factor;
        other += (values[next * size + at] ?? 0) * factor;
      }
      product[row] = one;
      product[next] = other;
    }
    return product;
  }

  /** This, times `filling`, times this. */
  around(filling: Matrix): Matrix {
    const product = new Matrix(this.size);
    for (let row = 0; row < this.size; row++) {
      this.times(filling.times(this.row(row)), row + 1).forEach((value, column) => {
        product.values[row * this.size + column] = product.values[column * this.size + row] = value;
      });
    }
    return product;
  }

  /**
   * In place, by the sweep operator. A column that is `held`, or that the earlier ones explain, is
   * left out and becomes zeros. Gives those columns.
   */
  invert(held: readonly number[]): number[] {
    const diagonal = Array.from({ length: this.size }, (_, at) => this.at(at, at));
    const left: number[] = [];
    for (const [column, first] of diagonal.entries()) {
      const pivot = this.at(column, column);
      const isLeft = held.includes(column) || !(pivot > EXPLAINED * first);
      if (isLeft) left.push(column);
      const scale = isLeft ? 0 : 1 / pivot;
      const own = this.row(column);
      own[column] = 1;
      own.forEach((value, at) => (own[at] = value * scale));
      for (let row = 0; row < this.size; row++) {
        if (row === column) continue;
        const factor = this.at(row, column);
        this.add(row, column, -factor);
        this.addRow(this.row(row), column, -factor);
      }
    }
    return left;
  }

  private addRow(target: Float64Array, row: number, factor: number): void {
    if (factor === 0) return;
    const { values, size } = this;
    for (let at = 0, from = row * size; at < size; at++, from++) {
      target[at] = (target[at] ?? 0) + factor * (values[from] ?? 0);
    }
  }
}
