// Settled fights as games, for the bars, the ranges of ranks and the controlled standings of duels.
import type { BySide } from '../../ballots/choices.ts';
import { ratingOf } from '../strengths.ts';
import { fitGames, type Fit } from './fit.ts';
import type { Design, Game } from './games.ts';
import { criticalValue, Margins } from './margins.ts';
import { scatterOf, unclustered } from './scatter.ts';

interface SettledFight {
  competitors: BySide<string>;
  picks: BySide<number>;
  weights?: BySide<number> | null;
  features?: readonly number[];
}

const NO_FEATURES: readonly number[] = [];

/** Each fight is one game, and each pair has an even one more that weighs `priorWeight`. */
export function fightDesign(
  fights: readonly SettledFight[],
  names: readonly string[],
  priorWeight: number,
): Design {
  const numbers = new Map(names.map((name, number) => [name, number]));
  const games = fights.map(({ competitors, picks, weights, features = NO_FEATURES }): Game => {
    const [first = 0, second = 0] = [numbers.get(competitors.a), numbers.get(competitors.b)];
    const { a, b } = weights ?? picks;
    return { first, second, score: a / (a + b), features, ballots: 1, weight: 1, squares: 1 };
  });
  for (let second = 1; second < names.length; second++) {
    for (let first = 0; first < second; first++) {
      const [features, weight] = [NO_FEATURES, priorWeight];
      games.push({ first, second, score: 0.5, features, ballots: 0, weight, squares: 0 });
    }
  }
  return { competitors: names.length, terms: fights[0]?.features?.length ?? 0, games };
}

export function fightMargins(design: Design, start: ArrayLike<number>): Margins {
  const fit = fitGames(design, start);
  return new Margins(fit, [scatterOf(fit, unclustered(fit))]);
}

/** How far each strength would move if the prior's games were taken out, by one Newton step. */
function biasesOfPrior({ games, chances, inverse }: Fit): Float64Array {
  const slope = new Float64Array(inverse.size);
  games.forEach(({ first, second, score, weight, ballots }, at) => {
    if (ballots === 0) return;
    const surprise = weight * (score - (chances[at] ?? 0));
    slope[first] = (slope[first] ?? 0) + surprise;
    slope[second] = (slope[second] ?? 0) - surprise;
  });
  return inverse.times(slope);
}

/**
 * A 95% interval for each true rating. The prior holds a rating back by more the further out it is,
 * so on that side the margin rests on the whole squared error, which is variance and bias together.
 */
export function fightIntervals(margins: Margins): { low: number; high: number }[] {
  const { parameters, inverse } = margins.fit;
  return Array.from(biasesOfPrior(margins.fit), (bias, number) => {
    const { margin, critical } = margins.of(number);
    // A share cannot vary more than a coin toss, which bounds the margin of a fight or two.
    const near = Math.min(margin, criticalValue(Infinity) * Math.sqrt(inverse.at(number, number)));
    const far = Math.hypot(near, critical * bias);
    const [below, above] = bias < 0 ? [far, near] : [near, far];
    const strength = parameters[number] ?? NaN;
    return { low: ratingOf(strength - below), high: ratingOf(strength + above) };
  });
}
