import { comparisonsOf, competitorsIn, PairTally, type PairResult } from './pairs.ts';
import { fitLogStrengths, ratingOf, winChance } from './strengths.ts';

export interface ReferenceFieldStanding {
  competitor: string;
  rating: number;
  /** 100 times the mean chance of beating a member of the field. */
  score: number;
  /** The natural logarithm of the strength. The anchor's is 0. */
  logStrength: number;
}

/**
 * Best first. One drawn game each against an anchor at 1000 keeps every rating finite.
 * The field is everyone unless given; a member with no games stands level with the anchor.
 */
export function rateReferenceField(
  results: Iterable<PairResult>,
  field: readonly string[] = [],
): ReferenceFieldStanding[] {
  const pairs = new PairTally(results).results();
  const names = [...new Set([...competitorsIn(pairs), ...field])].sort();
  const anchor = names.length;
  const comparisons = comparisonsOf(pairs, names, { extra: 1, extraPairs: names.length });
  comparisons.first.set([...names.keys()], pairs.length);
  comparisons.second.fill(anchor, pairs.length);
  comparisons.games.fill(1, pairs.length);
  comparisons.wins.fill(0.5, pairs.length);
  const logs = fitLogStrengths(comparisons);

  const rated = names.map((competitor, number) => {
    const logStrength = (logs[number] ?? NaN) - (logs[anchor] ?? NaN);
    return { competitor, rating: ratingOf(logStrength), logStrength };
  });
  const chosen = new Set(field.length > 0 ? field : names);
  const members = rated.filter(({ competitor }) => chosen.has(competitor));
  return rated
    .map(({ competitor, rating, logStrength }) => {
      const chances = members.reduce((sum, member) => sum + winChance(rating, member.rating), 0);
      return { competitor, rating, score: (100 * chances) / members.length, logStrength };
    })
    .sort((first, second) => second.rating - first.rating);
}
