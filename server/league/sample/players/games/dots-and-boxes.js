// Dots and Boxes. A position is worth the boxes taken; `sides` counts each box's lines.
const game = {
  positions: 400,

  read({ legalMoves, lines, seat }) {
    const sides = Array(25).fill(0);
    for (const line of lines) for (const box of this.boxesBy(line)) sides[box]++;
    const open = legalMoves.map((name) => ({ name, boxes: this.boxesBy(name) }));
    return { turn: seat, open, sides, value: 0 };
  },

  name: ({ name }) => name,

  boxesBy(line) {
    const [row, column] = [Number(line[1]), Number(line[2])];
    const before = line[0] === 'h' ? [row - 1, column] : [row, column - 1];
    return [before, [row, column]]
      .filter((place) => place.every((index) => index >= 0 && index < 5))
      .map(([y, x]) => y * 5 + x);
  },

  moves: ({ open, drawn }) => open.filter((line) => line !== drawn),

  play(state, line) {
    const sides = state.sides.slice();
    const taken = line.boxes.filter((box) => ++sides[box] === 4).length;
    return {
      turn: taken > 0 ? state.turn : 1 - state.turn,
      // The list is only narrowed if the search goes on from here.
      open: (state.left ??= this.moves(state)),
      drawn: line,
      sides,
      value: state.value + (state.turn === 0 ? taken : -taken),
    };
  },
};
