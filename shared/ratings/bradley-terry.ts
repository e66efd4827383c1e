import { requireConnected } from './connection.ts';
import { comparisonsOf, competitorsIn, PairTally, type PairResult } from './pairs.ts';
import { fitLogStrengths, ratingOf } from './strengths.ts';

export interface BradleyTerryStanding {
  competitor: string;
  rating: number;
}

/** Best first. Throws `NoFiniteRatings`, naming the cause, where there is no answer. */
export function rateBradleyTerry(results: Iterable<PairResult>): BradleyTerryStanding[] {
  const pairs = new PairTally(results).results();
  requireConnected(pairs);
  const names = competitorsIn(pairs);
  const logs = fitLogStrengths(comparisonsOf(pairs, names));
  return names
    .map((competitor, number) => ({ competitor, rating: ratingOf(logs[number] ?? NaN) }))
    .sort((first, second) => second.rating - first.rating);
}
