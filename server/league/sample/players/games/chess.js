// Chess, on a board with a border of "#". It knows no castling or en passant, and sees check only
// as the loss of a king. A position is worth its material, and pieces that close in on the king.
const game = {
  positions: 700,
  worth: { p: 100, n: 300, b: 320, r: 500, q: 900, k: 0 },
  lines: [-10, -1, 1, 10],
  diagonals: [-11, -9, 9, 11],
  jumps: [-21, -19, -12, -8, 8, 12, 19, 21],

  read({ board, seat }) {
    const cells = [...'#'.repeat(10), ...board.join('##')];
    this.kings = [cells.indexOf('K'), cells.indexOf('k')];
    return { turn: seat, cells, value: 0 };
  },

  name: ({ from, to, crowns }) =>
    [from, to].map((cell) => `${'abcdefgh'[cell % 10]}${9 - Math.floor(cell / 10)}`).join('') +
    (crowns ? 'q' : ''),

  moves({ turn, cells }) {
    const [own, enemy] = turn === 0 ? ['PNBRQK', 'pnbrqk'] : ['pnbrqk', 'PNBRQK'];
    const { lines, diagonals, jumps } = this;
    const stepsOf = [
      [],
      jumps,
      diagonals,
      lines,
      [...lines, ...diagonals],
      [...lines, ...diagonals],
    ];
    const [captures, quiet] = [[], []];
    for (let from = 10; from < 88; from++) {
      const kind = own.indexOf(cells[from]);
      if (kind === 0) {
        const step = turn === 0 ? -10 : 10;
        const [ahead, crowns] = [from + step, from + step < 20 || from + step >= 80];
        const atHome = Math.floor(from / 10) === (turn === 0 ? 7 : 2);
        if (cells[ahead] === '.') quiet.push({ from, to: ahead, crowns });
        if (atHome && cells[ahead] + cells[ahead + step] === '..')
          quiet.push({ from, to: ahead + step });
        for (const to of [ahead - 1, ahead + 1]) {
          if (enemy.includes(cells[to])) captures.push({ from, to, crowns });
        }
      }
      for (const step of stepsOf[kind] ?? []) {
        const slides = kind >= 2 && kind <= 4;
        let to = from + step;
        for (; cells[to] === '.' && slides; to += step) quiet.push({ from, to });
        if (cells[to] === '.') quiet.push({ from, to });
        else if (enemy.includes(cells[to])) captures.push({ from, to });
      }
    }
    return captures.concat(quiet);
  },

  play({ turn, cells: before, value }, { from, to, crowns }) {
    const sign = turn === 0 ? 1 : -1;
    const taken = before[to].toLowerCase();
    if (taken === 'k') return { over: true, value: sign * 1e6 };
    const king = this.kings[1 - turn];
    const away = (cell) =>
      Math.abs((cell % 10) - (king % 10)) + Math.abs(Math.floor(cell / 10) - Math.floor(king / 10));
    const weight = { p: 0, k: -0.5 }[before[from].toLowerCase()];
    const advance = weight === 0 ? 2 : (weight ?? 1) * (away(from) - away(to));
    const cells = before.slice();
    [cells[from], cells[to]] = ['.', crowns ? 'Qq'[turn] : before[from]];
    const gain = (this.worth[taken] ?? 0) + (crowns ? 800 : 0) + advance;
    return { turn: 1 - turn, cells, value: value + sign * gain };
  },
};
