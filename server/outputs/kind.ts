import { leftOut } from '../../shared/outputs/failures.ts';
import type { Measures } from '../../shared/outputs/kinds.ts';
import type { NameMask } from '../../shared/outputs/masking.ts';
import type { CheckedFile } from '../../shared/outputs/protocol.ts';
import type { WordRule } from '../../shared/platform/words.ts';
import type { Linked } from './libraries/linking.ts';
import type { Needs } from './libraries/references.ts';

export interface Prepared {
  /** All that a voter gets. */
  copy: Uint8Array;
  measures: Measures;
  /** The original's, if its kind has several. */
  extension?: string;
  /** What the copy lacks that the original's maker may miss. Each reads on from the file's name. */
  warnings?: string[];
  /** Where the original breaks the rules of its format. They are published with it. */
  slips?: string[];
  /**
   * Why a voter could not be shown what a browser shows of the original. Such an output stays out of
   * the vote as the arena's failure. It reads on from the file's name, and is published.
   */
  unshowable?: string;
  /** The addresses of the files that it expects to find beside it. */
  beside?: string[];
}

export type Findings = Omit<CheckedFile, 'sha256'>;

/** What whoever brings the file is told of it. */
export function findingsOf({ warnings = [], beside, unshowable }: Prepared): Findings {
  return { warnings: unshowable ? [leftOut(unshowable)] : warnings, beside, unshowable };
}

export interface Size {
  width: number;
  height: number;
}

/** One kind of output, as every contest sees it. It runs in a process of its own: see `Preparer`. */
export interface OutputKind {
  /** Refuses what is broken or past a limit, and gives the copy that a voter may see. */
  prepare(
    original: Uint8Array,
    mask: NameMask,
    wordRules?: WordRule[],
    linked?: Linked,
  ): Prepared | Promise<Prepared>;
  /** What it loads from CDNs, if anything. The arena fetches that, and hands `prepare` the result. */
  needs?(original: Uint8Array): Needs | undefined;
  /** Refuses all that `prepare` would, where that can be done in much less time. */
  check?(original: Uint8Array): void | Promise<void>;
  /** A PNG of at most this size, for a link's preview. */
  preview(copy: Uint8Array, size: Size): Uint8Array | Promise<Uint8Array>;
}
