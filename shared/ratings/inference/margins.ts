import { POINTS_PER_LOG, type Fit } from './fit.ts';
import type { Matrix } from './matrix.ts';
import type { Scatter } from './scatter.ts';

/** A competitor's own clusters are blended with this many at the whole field's inflation. */
const BORROWED_CLUSTERS = 4;

/** The places that no 95% test of a pair rules out. Null in too large a field. */
export interface RankRange {
  bestRank: number | null;
  worstRank: number | null;
}

export interface Bias {
  /** A control, or `left`. */
  name: string;
  /** In points, for a feature of 1. Null if it cannot be told from the strengths and other effects. */
  effect: number | null;
  low: number | null;
  high: number | null;
}

export const LEFT_SIDE = 'left';

/** Student's t at 97.5%, as a series in 1 / freedom. It is within 1% from 2 degrees up. */
export function criticalValue(freedom: number): number {
  const series = [1.959964, 2.372271, 2.822499, 2.55585, 1.589534, 1.406];
  return series.reduce((sum, term, power) => sum + term / Math.max(1, freedom) ** power, 0);
}

/** The variance of one parameter, or of its lead over another. */
export function varianceIn(covariance: Matrix, one: number, other?: number): number {
  const own = covariance.at(one, one);
  if (other === undefined) return own;
  return own + covariance.at(other, other) - 2 * covariance.at(one, other);
}

/** Half the width of 95% intervals, in log-strength. */
export class Margins {
  /** By degrees of freedom, of which all the pairs have few between them. */
  private readonly criticals = new Map<number, number>();

  /** `overlap` is for two ways of clustering: it has the ballots that share both clusters. */
  constructor(
    readonly fit: Fit,
    private readonly ways: Scatter[],
    private readonly overlap?: Scatter,
  ) {}

  of(one: number, other?: number): { variance: number; critical: number; margin: number } {
    let largest = 0;
    let sum = 0;
    let freedom = 1;
    for (const way of this.ways) {
      const own = this.blended(way, one, other);
      sum += own.variance;
      if (own.variance > largest) ({ variance: largest, freedom } = own);
    }
    // The two-way estimate is a difference, and by chance can fall below either way's own.
    const both = this.overlap ? sum - this.blended(this.overlap, one, other).variance : 0;
    const variance = Math.max(largest, both);
    let critical = this.criticals.get(freedom);
    if (!critical) this.criticals.set(freedom, (critical = criticalValue(freedom)));
    return { variance, critical, margin: critical * Math.sqrt(variance) };
  }

  ranks(competitor: number): { bestRank: number; worstRank: number } {
    const { competitors, parameters } = this.fit;
    const range = { bestRank: 1, worstRank: competitors };
    for (let other = 0; other < competitors; other++) {
      const lead = (parameters[competitor] ?? 0) - (parameters[other] ?? 0);
      if (other === competitor || Math.abs(lead) <= this.of(competitor, other).margin) continue;
      if (lead > 0) range.worstRank--;
      else range.bestRank++;
    }
    return range;
  }

  biases(controls: readonly string[]): Bias[] {
    const { competitors, parameters, unfitted } = this.fit;
    return [...controls, LEFT_SIDE].map((name, term) => {
      const at = competitors + term;
      if (unfitted.includes(at)) return { name, effect: null, low: null, high: null };
      const effect = POINTS_PER_LOG * (parameters[at] ?? 0);
      const margin = POINTS_PER_LOG * this.of(at).margin;
      return { name, effect, low: effect - margin, high: effect + margin };
    });
  }

  /** Few clusters say little of a competitor's own scatter, and a single one says nothing. */
  private blended(scatter: Scatter, one: number, other?: number) {
    const { inverse } = this.fit;
    const clusters = Math.min(scatter.freedoms[one] ?? 0, scatter.freedoms[other ?? one] ?? 0);
    const own = varianceIn(scatter.covariance, one, other);
    const usual = scatter.inflation * varianceIn(inverse, one, other);
    const freedom = clusters + BORROWED_CLUSTERS;
    return {
      variance: (clusters * own + BORROWED_CLUSTERS * usual) / freedom,
      freedom: Math.min(freedom, scatter.freedom),
    };
  }
}
