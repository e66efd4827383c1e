import { box, disc, winningLine } from '../../board.ts';
import { otherSeat, type Game, type Position } from '../../game.ts';
import { boardInView, CELL_NAMES, cellsWith, EMPTY, Grid, MARKS, withMark } from '../../grid.ts';

interface State extends Position {
  cells: string;
  last: number[];
}

const grid = new Grid(15);

const rules = `Gomoku is played on a board of 15 by 15 cells. On your turn you put a stone on any \
empty cell. Five or more of your stones in an unbroken line, across, down or diagonally, win. \
This is the freestyle game: a line of six counts, and no move is forbidden to either seat. A \
full board with no such line is a draw.

A move is the name of a cell, from "a1" to "o15". ${CELL_NAMES}

${boardInView(grid)}`;

const fiveInARow = ({ cells, last }: State) => last.flatMap((cell) => grid.line(cells, cell, 5));

export const gomoku: Game<State> = {
  id: 'gomoku',
  name: 'Gomoku',
  summary: 'Place stones anywhere, and be the first with five in a line.',
  rules,
  openingMoves: 4,
  start: () => ({ turn: 0, cells: grid.empty, last: [] }),
  legalMoves: ({ cells }) => cellsWith(cells, EMPTY).map(grid.name),

  play({ turn, cells }, move) {
    const cell = grid.cell(move);
    return { turn: otherSeat(turn), cells: withMark(cells, MARKS[turn], cell), last: [cell] };
  },

  ending(state) {
    if (fiveInARow(state).length > 0) {
      return { winner: otherSeat(state.turn), how: 'Five in a row' };
    }
    return state.cells.includes(EMPTY) ? undefined : { winner: null, how: 'The board is full' };
  },

  view: ({ cells }) => ({ board: grid.rows(cells) }),

  board: (state) => ({
    width: grid.width,
    height: grid.height,
    shapes: [
      ...grid.tiles(box(1, 0.07) + box(0.07, 1)),
      ...grid.highlights(state.last, disc(0.62)),
      ...grid.pieces(state.cells, () => ({ path: disc(0.44) })),
      ...winningLine(fiveInARow(state).map(grid.centre)),
    ],
  }),
};
