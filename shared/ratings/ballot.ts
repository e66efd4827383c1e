import type { BySide, Choice } from '../ballots/choices.ts';
import { Fingerprint } from '../platform/key-index.ts';

/** A counted ballot, as the rating methods see it. */
export interface RatedBallot {
  /** The two competitors, which must differ. */
  a: string;
  b: string;
  choice: Choice;
  /** What A won, from 0 to 1, where a judge gave a degree. `fights` and `glicko2` go by the choice. */
  share?: number;
  /** `fights` needs it, and so does a `browserKey`. The intervals of `bradley-terry` cluster by it. */
  fightId?: string;
  /** With `fights`, its ballots on a fight weigh 1 together. The other methods cap its total. */
  networkKey?: string | null;
  /** The n ballots on one fight that share it, and have no `networkKey`, weigh √n together. */
  browserKey?: string | null;
  /** The intervals of `bradley-terry` cluster by it too. */
  voterKey?: string | null;
  /** For each control, what was measured of the two outputs. */
  measures?: Record<string, Partial<BySide<number>> | undefined>;
  /** Only the tiers of `glicko2` use it. */
  promptId?: string;
  /** Only `glicko2` uses it. */
  category?: string;
}

/** A file's optional columns are read only if wanted, so that a fault in another stops nothing. */
export type WantedFields = Partial<
  Record<'fightId' | 'promptId' | 'category' | 'clusters', boolean>
>;

const fingerprint = new Fingerprint();

/** 32 bits that stand for the voter, if the ballot names one. Two voters who share them are a small pool. */
export const voterOf = ({ voterKey }: RatedBallot): number | undefined =>
  voterKey ? fingerprint.reset().text(voterKey).low : undefined;

/** What competitor A wins. `both_bad` says nothing about who is better, so it has no score. */
export const SCORE_OF_A = { a: 1, b: 0, tie: 0.5 } as const;
