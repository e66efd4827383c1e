import type { Board } from './board.ts';
import type { BySeat, Seat } from './seats.ts';

export interface Position {
  turn: Seat;
}

export interface Ending {
  winner: Seat | null;
  /** A few words for spectators, such as "Checkmate". */
  how: string;
}

/** All that the league knows of a game. Positions are never changed in place. */
export interface Game<State extends Position = Position> {
  id: string;
  name: string;
  /** The game in a line, for spectators. */
  summary: string;
  /** What a model reads: the rules, how moves are written, and the game's fields of the view. */
  rules: string;
  /** How many moves are drawn at random before the players take over. */
  openingMoves: number;
  start(): State;
  /** Never empty while `ending` gives nothing. */
  legalMoves(state: State): string[];
  /** The move is one of `legalMoves`. */
  play(state: State, move: string): State;
  ending(state: State): Ending | undefined;
  /** What a player is shown, beside the fields that every game has. */
  view(state: State): object;
  /** What spectators are shown. */
  board(state: State): Board;
}

export function endingByCount([first, second]: BySeat<number>, noun: string): Ending {
  const how = `${Math.max(first, second)} ${noun} to ${Math.min(first, second)}`;
  return { winner: first === second ? null : first > second ? 0 : 1, how };
}
