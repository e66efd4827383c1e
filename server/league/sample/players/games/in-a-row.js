// Connect Four and Gomoku. A position is worth the lines that each seat could still complete.
const game = {
  positions: 200,

  read({ board, seat }) {
    [this.width, this.height] = [board[0].length, board.length];
    this.drops = this.width === 7;
    this.length = this.drops ? 4 : 5;
    return { turn: seat, cells: board.join(''), value: 0 };
  },

  name(cell) {
    const [column, row] = [cell % this.width, Math.floor(cell / this.width)];
    return this.drops ? `${column + 1}` : `${String.fromCharCode(97 + column)}${row + 1}`;
  },

  moves({ cells }) {
    const { width } = this;
    if (this.drops) {
      return [3, 2, 4, 1, 5, 0, 6].flatMap((cell) => {
        while (cells[cell] === '.' && cells[cell + width] === '.') cell += width;
        return cells[cell] === '.' ? cell : [];
      });
    }
    const near = new Set();
    for (const { index } of cells.matchAll(/[xo]/g)) {
      for (const step of [1, width - 1, width, width + 1]) near.add(index + step).add(index - step);
    }
    return [...near].filter((cell) => cells[cell] === '.');
  },

  play({ turn, cells, value }, cell) {
    const { width, height, length } = this;
    const [mark, sign] = turn === 0 ? ['x', 1] : ['o', -1];
    const worth = [0, 1, 6, 40, 300];
    const [column, row] = [cell % width, Math.floor(cell / width)];
    for (let axis = 0; axis < 4; axis++) {
      const [across, down] = [axis === 0 ? 0 : 1, axis === 0 ? 1 : axis - 2];
      let line = '';
      for (let step = 1 - length; step < length; step++) {
        const x = column + step * across;
        const y = row + step * down;
        if (x >= 0 && x < width && y >= 0 && y < height) line += cells[y * width + x];
      }
      let own = 0;
      let other = 0;
      for (let end = 0; end < line.length; end++) {
        if (line[end] === mark) own++;
        else if (line[end] !== '.') other++;
        if (end < length - 1) continue;
        if (own === length - 1) return { over: true, value: sign * 1e6 };
        if (other === 0) value += sign * (worth[own + 1] - worth[own]);
        if (own === 0) value += sign * worth[other];
        if (line[end - length + 1] === mark) own--;
        else if (line[end - length + 1] !== '.') other--;
      }
    }
    return { turn: 1 - turn, cells: cells.slice(0, cell) + mark + cells.slice(cell + 1), value };
  },
};
