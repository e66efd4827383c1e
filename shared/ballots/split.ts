// Who leads a fight. The screens and the ratings all ask here, so they cannot disagree.
import type { BySide, Side } from './choices.ts';

/** What each side's counted picks weigh together. */
export interface Weights extends BySide<number> {
  /** Set for a fight from before network keys. Its weights are rated, and heads decide the rest. */
  byBrowser?: true;
}

/** A fight's counted picks. It has no weights while every pick weighs 1. */
export interface Split {
  picks: BySide<number>;
  weights?: Weights | null;
}

/** A split in the flat form that ticks carry. */
export type Tally = BySide<number> & { weights?: Weights };

/** Weights are sums of fractions, so sides that are even can differ by a rounding error. */
const EVEN = 1e-9;

/** The two figures behind the bar, the winner and a tie. */
export const decidingFigures = ({ picks, weights }: Split): BySide<number> =>
  weights && !weights.byBrowser ? weights : picks;

/** Undefined for a tie. */
export function winnerOf(split: Split): Side | undefined {
  const { a, b } = decidingFigures(split);
  if (Math.abs(a - b) < EVEN) return undefined;
  return a > b ? 'a' : 'b';
}
