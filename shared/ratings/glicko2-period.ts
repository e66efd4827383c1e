/** Mark Glickman's Glicko-2 update, by the steps of his "Example of the Glicko-2 system". */

export interface Glicko2Rating {
  rating: number;
  rd: number;
  volatility: number;
}

export interface Glicko2Game {
  opponent: Pick<Glicko2Rating, 'rating' | 'rd'>;
  score: number;
}

export const GLICKO2 = {
  start: { rating: 1500, rd: 350, volatility: 0.06 },
  tau: 0.5,
  minRd: 30,
  maxRd: 350,
} as const;

const SCALE = 173.7178;
const TOLERANCE = 1e-6;

/** Step 5: the root of Glickman's f, by the Illinois method. */
function nextVolatility(volatility: number, spread: number, improvement: number): number {
  const { tau } = GLICKO2;
  const start = 2 * Math.log(volatility);
  const excess = improvement * improvement - spread;
  const f = (x: number) => {
    const power = Math.exp(x);
    const total = spread + power;
    return (power * (excess - power)) / (2 * total * total) - (x - start) / (tau * tau);
  };

  let kept = start;
  let latest = excess > 0 ? Math.log(excess) : start - tau;
  let atKept = f(kept);
  let atLatest = f(latest);
  while (excess <= 0 && atLatest < 0) atLatest = f((latest -= tau));
  while (Math.abs(latest - kept) > TOLERANCE) {
    const next = kept + ((kept - latest) * atKept) / (atLatest - atKept);
    const atNext = f(next);
    if (atNext * atLatest <= 0) {
      kept = latest;
      atKept = atLatest;
    } else {
      atKept /= 2;
    }
    latest = next;
    atLatest = atNext;
  }
  return Math.exp(kept / 2);
}

/**
 * A competitor's rating after one period of one or more games. A `part` of a period brings that
 * part of its evidence and of its drift. Without `drift` it only gathers evidence, with no
 * volatility and no floor under its RD.
 */
export function afterPeriod(
  player: Glicko2Rating,
  games: readonly Glicko2Game[],
  { part = 1, drift = true } = {},
): Glicko2Rating {
  let information = 0;
  let surprise = 0;
  for (const { opponent, score } of games) {
    const blur = opponent.rd / SCALE / Math.PI;
    const weight = 1 / Math.sqrt(1 + 3 * blur * blur);
    const expected = 1 / (1 + Math.exp((weight * (opponent.rating - player.rating)) / SCALE));
    information += part * weight * weight * expected * (1 - expected);
    surprise += part * weight * (score - expected);
  }
  const doubt = (player.rd / SCALE) * (player.rd / SCALE);
  const spread = doubt + 1 / information;
  const volatility = drift ? nextVolatility(player.volatility, spread, surprise / information) : 0;
  const variance = 1 / (1 / (doubt + part * volatility * volatility) + information);
  const rd = SCALE * Math.sqrt(variance);
  return {
    rating: player.rating + SCALE * variance * surprise,
    rd: drift ? Math.min(GLICKO2.maxRd, Math.max(GLICKO2.minRd, rd)) : rd,
    volatility,
  };
}
