import type { UncountedReason } from '../../shared/ballots/counting.ts';
import type { Side } from '../../shared/editions/sides.ts';

/** The record. Rows are only ever added. */
export interface Ballot {
  editionId: string;
  /** Gapless from 1 within the edition. It decides which ballot was first. */
  position: number;
  /** The SHA-256 of the receipt. */
  ballotId: string;
  /** The SHA-256 of the pick id, which is the voter's secret and is never stored. */
  pickHash: string;
  fightId: string;
  choice: Side;
  voterKey: string | null;
  /** Why it does not count, or null if it does. */
  reason: UncountedReason | null;
  castAt: Date;
  via: 'socket' | 'http' | 'simulated';
  /** Since the latest of the reveal, the connection and that connection's last pick. */
  elapsedMs: number | null;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    ballots: Ballot;
    /** Counted ballots per side, kept in step with the record by the transaction that adds to it. */
    tallies: { fightId: string; a: number; b: number };
  }
}
