import { disc, winningLine } from '../../board.ts';
import { otherSeat, type Game, type Position } from '../../game.ts';
import { boardInView, EMPTY, Grid, MARKS, withMark } from '../../grid.ts';

interface State extends Position {
  cells: string;
  last: number[];
}

const grid = new Grid(7, 6);
const COLUMNS = ['1', '2', '3', '4', '5', '6', '7'];

const rules = `Connect Four is played on an upright board of 7 columns and 6 rows. On your turn \
you drop a disc into a column that is not full, and it falls to the lowest empty cell. Four or \
more of your discs in an unbroken line, across, down or diagonally, win. A full board with no \
such line is a draw.

A move is a column number as a string, from "1" (left) to "7" (right).

${boardInView(grid)}`;

const fourInARow = ({ cells, last }: State) => last.flatMap((cell) => grid.line(cells, cell, 4));

export const connectFour: Game<State> = {
  id: 'connect-four',
  name: 'Connect Four',
  summary: 'Drop discs into the columns, and be the first with four in a line.',
  rules,
  openingMoves: 2,
  start: () => ({ turn: 0, cells: grid.empty, last: [] }),
  legalMoves: ({ cells }) => COLUMNS.filter((_, column) => cells[column] === EMPTY),

  play({ turn, cells }, move) {
    let cell = Number(move) - 1;
    while (cells[cell + grid.width] === EMPTY) cell += grid.width;
    return { turn: otherSeat(turn), cells: withMark(cells, MARKS[turn], cell), last: [cell] };
  },

  ending(state) {
    if (fourInARow(state).length > 0) {
      return { winner: otherSeat(state.turn), how: 'Four in a row' };
    }
    return state.cells.includes(EMPTY) ? undefined : { winner: null, how: 'The board is full' };
  },

  view: ({ cells }) => ({ board: grid.rows(cells) }),

  board: (state) => ({
    width: grid.width,
    height: grid.height,
    shapes: [
      ...grid.highlights(state.last, disc(0.49)),
      ...grid.tiles(disc(0.41)),
      ...grid.pieces(state.cells, (cell) => ({
        path: disc(0.41),
        ...(state.last.includes(cell) && { from: { x: grid.centre(cell).x, y: -0.5 } }),
      })),
      ...winningLine(fourInARow(state).map(grid.centre)),
    ],
  }),
};
