/** Seat 0 moves first. */
export type Seat = 0 | 1;
export type BySeat<Value> = [Value, Value];

export const SEATS: BySeat<Seat> = [0, 1];
export const otherSeat = (seat: Seat): Seat => (seat === 0 ? 1 : 0);
