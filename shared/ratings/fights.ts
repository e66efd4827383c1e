import { SIDES, type BySide } from '../ballots/choices.ts';
import { winnerOf, type Split } from '../ballots/split.ts';
import { mulberry32 } from '../platform/random.ts';
import { compareCodeUnits } from '../platform/text.ts';
import { fightDesign, fightIntervals, fightMargins } from './inference/fight-fit.ts';
import { MAX_COMPETITORS_FOR_INTERVALS } from './inference/fit.ts';
import { competitorsIn } from './pairs.ts';
import { emptyComparisons, fitLogStrengths, ratingOf } from './strengths.ts';

export const PICKS_TO_SETTLE = 10;
export const FIGHTS_TO_RANK = 3;
export const RESAMPLES = 200;
/** Real fights that must settle before the leaderboard leaves the sample editions. */
export const FIGHTS_TO_LEAVE_SAMPLE = 9;

export const PRIORS = ['full', 'light'] as const;
export type Prior = (typeof PRIORS)[number];
export const DEFAULT_PRIOR: Prior = 'light';

/** A bar is a 95% `interval` for the true rating, or the spread of refits on `resampled` fights. */
export const BARS = ['interval', 'resampled'] as const;
export type Bars = (typeof BARS)[number];

/** The full prior pulls a rating too far from the true one for an interval to be drawn around it. */
export const barsUnder = (prior: Prior = DEFAULT_PRIOR, resample = false): Bars =>
  resample || prior === 'full' ? 'resampled' : 'interval';

export interface FightTally extends Split {
  id: string;
  competitors: BySide<string>;
}

export interface FightStanding {
  competitor: string;
  rating: number;
  /** The ends of its bar. */
  low: number;
  high: number;
  fights: number;
  /** Of its settled fights. Older bundles have neither. */
  wins?: number;
  losses?: number;
  provisional: boolean;
  /** The places that the fights leave open. Older bundles and resampled fields of over 1,000 have none. */
  bestRank?: number;
  worstRank?: number;
}

/** A fight settles by its count of picks, so that one venue can settle it. A tie goes by weight. */
export function isSettled(fight: Split): boolean {
  return fight.picks.a + fight.picks.b >= PICKS_TO_SETTLE && winnerOf(fight) !== undefined;
}

export const priorWeightOf = (prior: Prior, models: number) =>
  prior === 'light' ? 1 / (models - 1) : 1;

/** Every pair gets an evenly split pseudo-fight, which keeps an unbeaten model's rating finite. */
function prepareFit(tallies: readonly FightTally[], prior: Prior) {
  const settled = tallies
    .filter(isSettled)
    .sort((first, second) => compareCodeUnits(first.id, second.id));
  const names = competitorsIn(settled.map(({ competitors }) => competitors));
  const count = names.length;
  const pairOf = (first: number, second: number) => (second * (second - 1)) / 2 + first;
  const comparisons = emptyComparisons(count, pairOf(0, count));
  for (let second = 1; second < count; second++) {
    for (let first = 0; first < second; first++) {
      comparisons.first[pairOf(first, second)] = first;
      comparisons.second[pairOf(first, second)] = second;
    }
  }
  const numbers = new Map(names.map((name, number) => [name, number]));
  const pairs = new Int32Array(settled.length);
  const shares = new Float64Array(settled.length);
  settled.forEach(({ competitors, picks, weights }, index) => {
    const rated = weights ?? picks;
    const [a, b] = [numbers.get(competitors.a) ?? 0, numbers.get(competitors.b) ?? 0];
    pairs[index] = pairOf(Math.min(a, b), Math.max(a, b));
    shares[index] = (a < b ? rated.a : rated.b) / (rated.a + rated.b);
  });
  const priorWeight = priorWeightOf(prior, count);

  /** Fits as many fights as there are, with `draw` giving the index of each. */
  const fit = (draw = (index: number) => index, start?: Float64Array) => {
    const games = comparisons.games.fill(priorWeight);
    const wins = comparisons.wins.fill(priorWeight / 2);
    for (let index = 0; index < pairs.length; index++) {
      const drawn = draw(index);
      const pair = pairs[drawn] ?? 0;
      games[pair] = (games[pair] ?? 0) + 1;
      wins[pair] = (wins[pair] ?? 0) + (shares[drawn] ?? 0);
    }
    return fitLogStrengths(comparisons, start);
  };
  return { settled, names, prior, fit };
}

/** The ratings of `rateFights` without their intervals, at a small fraction of the cost. */
export function fightRatings(tallies: readonly FightTally[], prior: Prior = DEFAULT_PRIOR) {
  const { names, fit } = prepareFit(tallies, prior);
  const logs = fit();
  return names
    .map((competitor, number) => ({ competitor, rating: ratingOf(logs[number] ?? NaN) }))
    .sort((first, second) => second.rating - first.rating);
}

function percentile(sorted: Float64Array, fraction: number): number {
  const position = (sorted.length - 1) * fraction;
  const [below = NaN, above = below] = sorted.subarray(Math.floor(position));
  return below + (above - below) * (position % 1);
}

function resampledBars({ settled, names, fit }: ReturnType<typeof prepareFit>, logs: Float64Array) {
  const random = mulberry32(1);
  const drawAny = () => Math.floor(random() * settled.length);
  const resampled = Array.from({ length: RESAMPLES }, () => fit(drawAny, logs));
  return names.map((_name, number) => {
    const ratings = Float64Array.from(resampled, (own) => ratingOf(own[number] ?? NaN)).sort();
    return { low: percentile(ratings, 0.025), high: percentile(ratings, 0.975) };
  });
}

/** Always under the light prior, since the full one pulls a seldom seen model to the middle. */
function lightMargins(
  { settled, names, prior }: ReturnType<typeof prepareFit>,
  logs: Float64Array,
) {
  const start = prior === 'light' ? logs : prepareFit(settled, 'light').fit();
  return fightMargins(fightDesign(settled, names, priorWeightOf('light', names.length)), start);
}

function recordsIn(settled: readonly FightTally[]) {
  const records = new Map<string, { wins: number; losses: number }>();
  for (const fight of settled) {
    for (const side of SIDES) {
      const record = records.get(fight.competitors[side]) ?? { wins: 0, losses: 0 };
      records.set(fight.competitors[side], record);
      record[winnerOf(fight) === side ? 'wins' : 'losses']++;
    }
  }
  return records;
}

type Records = ReturnType<typeof recordsIn>;

/** Each competitor's bar and range of ranks, by its number. */
interface Doubts {
  bars: { low: number; high: number }[];
  ranks(number: number): { bestRank?: number; worstRank?: number } | undefined;
}

function fittedDoubts(
  prepared: ReturnType<typeof prepareFit>,
  logs: Float64Array,
  kind: Bars,
): Doubts {
  const isResampled = kind === 'resampled';
  const isTooLarge = isResampled && prepared.names.length > MAX_COMPETITORS_FOR_INTERVALS;
  const margins = isTooLarge ? undefined : lightMargins(prepared, logs);
  const bars = margins && !isResampled ? fightIntervals(margins) : resampledBars(prepared, logs);
  return { bars, ranks: (number) => margins?.ranks(number) };
}

/** Earlier bars, moved along with the ratings. Undefined if other fights have settled since. */
function carriedDoubts(
  earlier: readonly FightStanding[],
  names: string[],
  logs: Float64Array,
  records: Records,
): Doubts | undefined {
  const byName = new Map(earlier.map((standing) => [standing.competitor, standing]));
  const kept = names.flatMap((name) => {
    const [standing, { wins = 0, losses = 0 } = {}] = [byName.get(name), records.get(name)];
    return standing?.fights === wins + losses ? standing : [];
  });
  if (kept.length !== names.length || kept.length !== earlier.length) return undefined;
  const bars = kept.map(({ rating, low, high }, number) => {
    const moved = ratingOf(logs[number] ?? NaN) - rating;
    return { low: low + moved, high: high + moved };
  });
  return { bars, ranks: (number) => kept[number] };
}

/**
 * Best first. Each settled fight is one comparison, in which a side wins its share of the weight.
 * `resample` gives the bars that older bundles have under either prior. `barsFrom` spares most of the
 * work by taking the bars from slightly earlier standings, and so is only for the live view.
 */
export function rateFights(
  tallies: readonly FightTally[],
  prior: Prior = DEFAULT_PRIOR,
  { resample = false, barsFrom }: { resample?: boolean; barsFrom?: readonly FightStanding[] } = {},
): FightStanding[] {
  const prepared = prepareFit(tallies, prior);
  const { settled, names, fit } = prepared;
  if (names.length === 0) return [];
  const logs = fit();
  const records = recordsIn(settled);
  const doubts =
    (barsFrom && carriedDoubts(barsFrom, names, logs, records)) ??
    fittedDoubts(prepared, logs, barsUnder(prior, resample));
  return names
    .map((competitor, number) => ({ competitor, number, rating: ratingOf(logs[number] ?? NaN) }))
    .sort((first, second) => second.rating - first.rating)
    .map(({ competitor, number, rating }, above) => {
      const { low = NaN, high = NaN } = doubts.bars[number] ?? {};
      const { wins = 0, losses = 0 } = records.get(competitor) ?? {};
      const { bestRank, worstRank } = doubts.ranks(number) ?? {};
      return {
        competitor,
        rating,
        low,
        high,
        fights: wins + losses,
        wins,
        losses,
        provisional: wins + losses < FIGHTS_TO_RANK,
        ...(bestRank &&
          worstRank && {
            bestRank: Math.min(bestRank, above + 1),
            worstRank: Math.max(worstRank, above + 1),
          }),
      };
    });
}
