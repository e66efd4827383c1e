// Reversi, on a board with a border of "#". Corners are worth most, and the cells by them least.
const game = {
  positions: 150,
  steps: [-10, -9, -8, -1, 1, 8, 9, 10],
  worth: [
    [40, -8, 4, 3],
    [-8, -15, -1, -1],
    [4, -1, 1, 1],
    [3, -1, 1, 1],
  ],

  read: ({ board, seat }) => ({
    turn: seat,
    cells: [...'#'.repeat(9), ...board.join('#')],
    value: 0,
  }),
  name: (cell) => `${'abcdefgh'[cell % 9]}${Math.floor(cell / 9)}`,

  worthOf(cell) {
    const [column, row] = [cell % 9, Math.floor(cell / 9) - 1];
    return this.worth[Math.min(row, 7 - row)][Math.min(column, 7 - column)];
  },

  flips({ turn, cells }, cell) {
    const flips = [];
    for (const step of this.steps) {
      let end = cell + step;
      while (cells[end] === 'ox'[turn]) end += step;
      if (cells[end] === 'xo'[turn]) while ((end -= step) !== cell) flips.push(end);
    }
    return flips;
  },

  moves(state) {
    return [...state.cells.keys()].filter(
      (cell) => state.cells[cell] === '.' && this.flips(state, cell).length > 0,
    );
  },

  play(state, cell) {
    const cells = [...state.cells];
    let gain = -this.worthOf(cell);
    for (const turned of [cell, ...this.flips(state, cell)]) {
      cells[turned] = 'xo'[state.turn];
      gain += 2 * this.worthOf(turned);
    }
    return { turn: 1 - state.turn, cells, value: state.value + (state.turn === 0 ? gain : -gain) };
  },
};
