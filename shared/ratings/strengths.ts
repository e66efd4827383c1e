/** Comparisons, summed per pair of competitors. Competitors are numbered from 0. */
export interface Comparisons {
  wins: Float64Array;
  pairs: { first: number; second: number; games: number }[];
}

const TOLERANCE = 1e-9;
const MAX_STEPS = 1_000_000;

export function ratingOf(strength: number): number {
  return 1000 + 400 * Math.log10(strength);
}

/** Bradley-Terry strengths with geometric mean 1. A finite answer must exist. */
export function fitStrengths({ wins, pairs }: Comparisons, start?: Float64Array): Float64Array {
  let strengths = start ?? new Float64Array(wins.length).fill(1);
  for (let step = 0; step < MAX_STEPS; step++) {
    const earlier = strengths;
    const exposure = new Float64Array(wins.length);
    for (const { first, second, games } of pairs) {
      const share = games / ((earlier[first] ?? 0) + (earlier[second] ?? 0));
      exposure[first] = (exposure[first] ?? 0) + share;
      exposure[second] = (exposure[second] ?? 0) + share;
    }
    const raw = wins.map((won, competitor) => won / (exposure[competitor] ?? 0));
    const scale = Math.exp(raw.reduce((sum, value) => sum + Math.log(value), 0) / raw.length);
    strengths = raw.map((value) => value / scale);
    if (strengths.every((value, at) => Math.abs(value / (earlier[at] ?? 0) - 1) < TOLERANCE)) {
      return strengths;
    }
  }
  throw new RangeError('The Bradley-Terry fit did not settle.');
}
