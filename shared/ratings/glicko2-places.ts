import { compareCodeUnits } from '../platform/text.ts';
import type { Glicko2Rating } from './glicko2-period.ts';

export type Tier = 'stable' | 'provisional' | 'unranked';

export const PROVISIONAL = { decisive: 80, rd: 90 } as const;
export const STABLE = { decisive: 200, rd: 60, promptShare: 0.9 } as const;
export const SIGNIFICANCE = 0.05;
/** The z-score whose two-sided p-value that is. */
const SIGNIFICANT_Z = 1.959963984540054;

export interface Glicko2Record extends Glicko2Rating {
  competitor: string;
  wins: number;
  losses: number;
  ties: number;
  bothBad: number;
}

export interface Glicko2Standing extends Glicko2Record {
  /** The rating less twice the RD, by which competitors are ordered. */
  conservative: number;
  tier: Tier;
  /** Shared in a technical draw (1, 1, 3), and null for the unranked. */
  place: number | null;
  /** Wins and losses. */
  decisive: number;
  /** The share of the prompts on which it has a decisive vote. */
  coverage: number;
}

export type Estimate = Pick<Glicko2Rating, 'rating' | 'rd'>;

export const zScore = (one: Estimate, other: Estimate) =>
  Math.abs(one.rating - other.rating) / Math.hypot(one.rd, other.rd);

function tierOf(decisive: number, rd: number, coverage: number, stableRd: number): Tier {
  if (decisive < PROVISIONAL.decisive || rd > PROVISIONAL.rd) return 'unranked';
  const stable = decisive >= STABLE.decisive && rd <= stableRd && coverage >= STABLE.promptShare;
  return stable ? 'stable' : 'provisional';
}

/** The ranked in order of place, then the unranked. */
export function placed(
  records: readonly (Glicko2Record & { coverage: number })[],
  stableRd: number = STABLE.rd,
): Glicko2Standing[] {
  const standings = records
    .map(({ competitor, rating, rd, volatility, coverage, ...votes }): Glicko2Standing => {
      const decisive = votes.wins + votes.losses;
      const tier = tierOf(decisive, rd, coverage, stableRd);
      const figures = { rating, rd, volatility, conservative: rating - 2 * rd };
      return { competitor, ...figures, tier, place: null, decisive, ...votes, coverage };
    })
    .sort(
      (one, other) =>
        other.conservative - one.conservative || compareCodeUnits(one.competitor, other.competitor),
    );

  const ranked = standings.filter(({ tier }) => tier !== 'unranked');
  let group: Glicko2Standing[] = [];
  ranked.forEach((standing, above) => {
    // Against every member, or a chain of near-ties would join the best to the worst.
    if (group.some((member) => zScore(member, standing) > SIGNIFICANT_Z)) group = [];
    standing.place = above - group.length + 1;
    group.push(standing);
  });
  return [...ranked, ...standings.filter(({ tier }) => tier === 'unranked')];
}
