// What goes into the reading of a file of votes, and what comes out.
import type { Choice } from '../../shared/ballots/choices.ts';
import type { WantedFields } from '../../shared/ratings/ballot.ts';

/** A file's bytes or text in pieces: a Node stream, a fetched body, or an array of strings. */
export type BallotSource = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

export interface BallotFileSummary {
  ballots: number;
  /** Rows left out because `counted` is false, or because a column's `*` found no item. */
  uncounted: number;
  /** Rows left out under `skipBadRows`, and what is wrong with the first few. */
  badRows: number;
  faults: string[];
  competitors: string[];
}

export interface FileOptions {
  /** The file's own name for any of our columns, as in `{ competitor_a: 'first' }`. */
  columns?: Record<string, string>;
  /** What the file's own words for a choice mean, as in `{ 'A>B': 'a' }`. */
  labels?: Record<string, Choice>;
  skipBadRows?: boolean;
  /** Where the source is on disk, which saves making a copy if it is Parquet. */
  path?: string;
}

export interface ReadOptions extends WantedFields, FileOptions {
  maxCompetitors?: number;
  /** Each is read from the columns `NAME_a` and `NAME_b`. */
  controls?: readonly string[];
}
