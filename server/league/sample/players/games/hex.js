// Hex. A position is worth how many fewer stones one seat needs than the other.
const game = {
  positions: 25,

  neighbours: Array.from({ length: 121 }, (_, cell) =>
    [-11, -10, -1, 1, 10, 11]
      .map((step) => cell + step)
      .filter((next) => next >= 0 && next < 121 && Math.abs((next % 11) - (cell % 11)) < 2),
  ),

  read({ board, seat }) {
    return this.judge(seat, board.join(''));
  },

  name: (cell) => `${'abcdefghijk'[cell % 11]}${Math.floor(cell / 11) + 1}`,

  // The empty cells of a cheapest way across. Cells are visited in order of the stones they need.
  route(cells, seat) {
    const [own, blocked] = seat === 0 ? 'xo' : 'ox';
    const cameFrom = [];
    let [now, later] = [[], []];
    const visit = (cell, from) => {
      if (cameFrom[cell] !== undefined || cells[cell] === blocked) return;
      cameFrom[cell] = from;
      (cells[cell] === own ? now : later).push(cell);
    };
    for (const along of [5, 4, 6, 3, 7, 2, 8, 1, 9, 0, 10])
      visit(seat === 0 ? along : along * 11, -1);
    for (; now.length + later.length > 0; [now, later] = [later, []]) {
      for (let cell of now) {
        if (seat === 0 ? cell >= 110 : cell % 11 === 10) {
          const route = [];
          for (; cell >= 0; cell = cameFrom[cell]) if (cells[cell] === '.') route.push(cell);
          return route;
        }
        for (const next of this.neighbours[cell]) visit(next, cell);
      }
    }
  },

  judge(turn, cells) {
    const [down, across] = [this.route(cells, 0), this.route(cells, 1)];
    if (!down || !across) return { over: true, value: down ? 1e6 : -1e6 };
    // The nearer a seat is to winning, the more each stone matters.
    const value = 100 / (down.length + 1) - 100 / (across.length + 1);
    return { turn, cells, value, open: [...new Set([...down, ...across])] };
  },

  moves: ({ open }) => open,

  play({ turn, cells }, cell) {
    return this.judge(1 - turn, cells.slice(0, cell) + 'xo'[turn] + cells.slice(cell + 1));
  },
};
