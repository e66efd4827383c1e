import type { Position } from '../../game.ts';
import type { BySeat, Seat } from '../../seats.ts';

export interface State extends Position {
  /** Seeds in the order of sowing: seat 0's pits and store, then seat 1's. */
  ring: number[];
  /** The pit that the latest move was sown from. */
  emptied?: number;
}

export const RING = 14;
export const STORES = [6, 13] as const;

export const pitsOf = (seat: Seat) => [6, 5, 4, 3, 2, 1].map((back) => STORES[seat] - back);

export const storesIn = (ring: number[]): BySeat<number> => [
  ring[STORES[0]] ?? 0,
  ring[STORES[1]] ?? 0,
];
