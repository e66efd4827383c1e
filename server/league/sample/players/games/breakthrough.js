// Breakthrough. Pieces count most, then how far they have come, and the home row is worth guarding.
const game = {
  positions: 600,
  worth: [26, 20, 21, 22, 24, 27, 32],

  read: ({ board, seat }) => ({ turn: seat, cells: [...board.join('')], value: 0 }),
  name: (move) => move.map((cell) => `${'abcdefgh'[cell % 8]}${(cell >> 3) + 1}`).join(''),

  moves({ turn, cells }) {
    const moves = [];
    for (
      let from = cells.indexOf('xo'[turn]);
      from >= 0;
      from = cells.indexOf('xo'[turn], from + 1)
    ) {
      const ahead = from + (turn === 0 ? 8 : -8);
      for (let to = ahead - 1; to <= ahead + 1; to++) {
        if (to >> 3 !== ahead >> 3) continue;
        if (cells[to] === '.') moves.push([from, to]);
        else if (to !== ahead && cells[to] === 'ox'[turn]) moves.unshift([from, to]);
      }
    }
    return moves;
  },

  play({ turn, cells: before, value }, [from, to]) {
    const sign = turn === 0 ? 1 : -1;
    const reached = turn === 0 ? to >> 3 : 7 - (to >> 3);
    if (reached === 7) return { over: true, value: sign * 1e6 };
    const captured = before[to] === '.' ? 0 : this.worth[7 - reached];
    const gain = captured + this.worth[reached] - this.worth[reached - 1];
    const cells = before.slice();
    [cells[from], cells[to]] = ['.', before[from]];
    return { turn: 1 - turn, cells, value: value + sign * gain };
  },
};
