import type { BySide } from '../editions/sides.ts';
import { mulberry32 } from '../random.ts';
import { compareCodeUnits } from '../text.ts';
import { fitStrengths, ratingOf, type Comparisons } from './strengths.ts';

export const PICKS_TO_SETTLE = 10;
export const FIGHTS_TO_RANK = 3;
export const RESAMPLES = 200;
/** Real fights that must settle before the leaderboard leaves the sample season. */
export const FIGHTS_TO_LEAVE_SAMPLE = 9;

export const PRIORS = ['full', 'light'] as const;
export type Prior = (typeof PRIORS)[number];

export interface FightTally {
  id: string;
  competitors: BySide<string>;
  picks: BySide<number>;
}

export interface FightStanding {
  competitor: string;
  rating: number;
  low: number;
  high: number;
  fights: number;
  provisional: boolean;
}

export function isSettled({ a, b }: BySide<number>): boolean {
  return a + b >= PICKS_TO_SETTLE && a !== b;
}

interface Outcome {
  first: number;
  second: number;
  /** The first competitor's share of the picks. */
  share: number;
}

/** Every pair gets an evenly split pseudo-fight, which keeps an unbeaten model's rating finite. */
function compare(outcomes: Outcome[], count: number, priorWeight: number): Comparisons {
  const wins = new Float64Array(count).fill((priorWeight * (count - 1)) / 2);
  const games = new Float64Array(count * count);
  for (const { first, second, share } of outcomes) {
    const pair = Math.min(first, second) * count + Math.max(first, second);
    games[pair] = (games[pair] ?? 0) + 1;
    wins[first] = (wins[first] ?? 0) + share;
    wins[second] = (wins[second] ?? 0) + 1 - share;
  }
  const pairs: Comparisons['pairs'] = [];
  for (let first = 0; first < count; first++) {
    for (let second = first + 1; second < count; second++) {
      pairs.push({ first, second, games: priorWeight + (games[first * count + second] ?? 0) });
    }
  }
  return { wins, pairs };
}

function percentile(sorted: Float64Array, fraction: number): number {
  const position = (sorted.length - 1) * fraction;
  const [below = NaN, above = below] = sorted.subarray(Math.floor(position));
  return below + (above - below) * (position % 1);
}

/** Each settled fight is one comparison, in which each side wins its share of the picks. */
export function rateFights(tallies: readonly FightTally[], prior: Prior = 'full'): FightStanding[] {
  const settled = tallies
    .filter(({ picks }) => isSettled(picks))
    .sort((first, second) => compareCodeUnits(first.id, second.id));
  const names = [...new Set(settled.flatMap(({ competitors: { a, b } }) => [a, b]))].sort();
  const outcomes = settled.map(({ competitors, picks }) => ({
    first: names.indexOf(competitors.a),
    second: names.indexOf(competitors.b),
    share: picks.a / (picks.a + picks.b),
  }));
  const priorWeight = prior === 'light' ? 1 / (names.length - 1) : 1;
  const strengths = fitStrengths(compare(outcomes, names.length, priorWeight));

  const random = mulberry32(1);
  const resampled = Array.from({ length: RESAMPLES }, () => {
    const drawn = outcomes.map((own) => outcomes[Math.floor(random() * outcomes.length)] ?? own);
    return fitStrengths(compare(drawn, names.length, priorWeight), strengths);
  });

  return names
    .map((competitor, index) => {
      const ratings = Float64Array.from(resampled, (fit) => ratingOf(fit[index] ?? NaN)).sort();
      const fights = outcomes.filter(({ first, second }) => first === index || second === index);
      return {
        competitor,
        rating: ratingOf(strengths[index] ?? NaN),
        low: percentile(ratings, 0.025),
        high: percentile(ratings, 0.975),
        fights: fights.length,
        provisional: fights.length < FIGHTS_TO_RANK,
      };
    })
    .sort((first, second) => second.rating - first.rating);
}
