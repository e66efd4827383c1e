import { MINUTE, SECOND } from '../../shared/platform/time.ts';

/** A pair's time on a screen that nobody can scroll. A streamer may hold one with no end. */
export interface ReadingTurn {
  startsAt: number;
  endsAt?: number;
}

/** One pass from top to end, where no end of the turn sets its pace. */
const OPEN_PASS_MS = 45 * SECOND;
/** A longer turn has several passes, since a host seldom lets such a one run out. */
const LONGEST_PASS_MS = 3 * MINUTE;
/** The share of a pass for which it rests at the top, and again at the end. */
const REST = 0.15;
/** How long the end stays up after its turn, before a pair that is still on show is read again. */
const LINGER_MS = 20 * SECOND;

function within(passMs: number, elapsedMs: number): number {
  const share = (Math.max(elapsedMs, 0) % passMs) / passMs;
  return Math.min(Math.max((share - REST) / (1 - 2 * REST), 0), 1);
}

/** How far through its length an output should be, from 0 to 1. Every screen agrees on it. */
export function readingAt({ startsAt, endsAt }: ReadingTurn, now: number): number {
  if (endsAt === undefined) return within(OPEN_PASS_MS, now - startsAt);
  if (now >= endsAt + LINGER_MS) return within(OPEN_PASS_MS, now - endsAt - LINGER_MS);
  const turnMs = endsAt - startsAt;
  if (now >= endsAt || turnMs <= 0) return 1;
  return within(turnMs / Math.ceil(turnMs / LONGEST_PASS_MS), now - startsAt);
}
