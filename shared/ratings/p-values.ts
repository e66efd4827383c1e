// Apart from the standings, since this library takes almost as long to load as Node does.
import erfc from '@stdlib/math-base-special-erfc';
import { zScore, type Estimate } from './glicko2-places.ts';

export interface PairPValue {
  a: string;
  b: string;
  p: number;
}

/** Two-sided: the chance of a gap this wide between equals. */
export function pValue(one: Estimate, other: Estimate): number {
  return erfc(zScore(one, other) / Math.SQRT2);
}

/** Every pair once, in the order given. */
export function pValues(standings: readonly (Estimate & { competitor: string })[]): PairPValue[] {
  return standings.flatMap((one, at) =>
    standings
      .slice(at + 1)
      .map((other) => ({ a: one.competitor, b: other.competitor, p: pValue(one, other) })),
  );
}
