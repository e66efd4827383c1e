/** Fixed for a league when it is created, so that all its programs meet the same ones. */
export interface Limits {
  /** Steps for each move: the engine counts one for a function call or a jump. */
  fuel: number;
  /** The watchdog's limit on a move, for loops inside built-in functions, which use no fuel. */
  moveSeconds: number;
  memoryMb: number;
  /** A match that reaches this many moves, both seats together, is drawn. */
  moves: number;
  repairs: number;
}

export const DEFAULT_LIMITS: Limits = {
  fuel: 10_000_000,
  moveSeconds: 5,
  memoryMb: 64,
  moves: 300,
  repairs: 2,
};

export const STACK_KB = 256;
export const MAX_SOURCE_LENGTH = 200_000;

/** What `Date` tells a player, always. */
export const FIXED_TIME = Date.UTC(2000, 0, 1);

/** Trial matches against a random player, which a program has to get through to join its pool. */
export const TRIAL_MATCHES = 4;
/** The share of the fuel that a move may use in the trial, which leaves room for harder positions. */
export const TRIAL_FUEL_SHARE = 0.5;
