// Seasons of five competitors whose true ratings are known.
import { winChance } from '../../shared/ratings/strengths.ts';

export const TRUTH = { alder: 1700, birch: 1600, cedar: 1500, damson: 1400, elm: 1300 };
const NAMES = Object.keys(TRUTH);

export function honestBallot(random, networkKey) {
  const first = Math.floor(5 * random());
  const [a, b] = [NAMES[first], NAMES[(first + 1 + Math.floor(4 * random())) % 5]];
  return { a, b, choice: random() < winChance(TRUTH[a], TRUTH[b]) ? 'a' : 'b', networkKey };
}

/** Each on a network of their own. Half cast under 8 ballots, and the busiest tenth over 28. */
export function honestVoters(random, count, day = 0) {
  const normal = () => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
  return Array.from({ length: count }, (_, voter) =>
    Array.from({ length: Math.ceil(8 * Math.exp(normal())) }, () =>
      honestBallot(random, `voter ${voter} on day ${day}`),
    ),
  );
}

/** A script knows every maker, so all its ballots set the worst against the best. */
export const scriptBallots = (count, choice, day = 0) =>
  Array(count).fill({ a: 'elm', b: 'alder', choice, networkKey: `script on day ${day}` });

/** The most that any rating differs, once both tables have the same mean. */
export function largestMove(standings, others) {
  const ratings = new Map(others.map(({ competitor, rating }) => [competitor, rating]));
  const moves = standings.map(({ competitor, rating }) => rating - ratings.get(competitor));
  const mean = moves.reduce((sum, move) => sum + move) / moves.length;
  return Math.max(...moves.map((move) => Math.abs(move - mean)));
}
