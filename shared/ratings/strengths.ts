/** Comparisons summed per pair, one pair at each index. Competitors are numbered from 0. */
export interface Comparisons {
  competitors: number;
  first: Int32Array;
  second: Int32Array;
  games: Float64Array;
  /** What the first of the pair won, which may be a fraction. */
  wins: Float64Array;
}

const TOLERANCE = 1e-9;
const MAX_STEPS = 1000;
const SMALL_STEP = 0.01;
const LARGEST_LOG = 700;
/** A rough Newton step is enough, since the next one corrects it. */
const STEP_ACCURACY = 1e-2;

export function ratingOf(logStrength: number): number {
  return 1000 + (400 * logStrength) / Math.LN10;
}

/** The chance that a competitor with the first Bradley-Terry rating beats one with the second. */
export function winChance(rating: number, opponent: number): number {
  return 1 / (1 + 10 ** ((opponent - rating) / 400));
}

export function emptyComparisons(competitors: number, pairs: number): Comparisons {
  return {
    competitors,
    first: new Int32Array(pairs),
    second: new Int32Array(pairs),
    games: new Float64Array(pairs),
    wins: new Float64Array(pairs),
  };
}

function centred(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

function dot(left: Float64Array, right: Float64Array): number {
  let sum = 0;
  for (let at = 0; at < left.length; at++) sum += (left[at] ?? 0) * (right[at] ?? 0);
  return sum;
}

function plus(base: Float64Array, factor: number, added: Float64Array): Float64Array {
  const sum = base.slice();
  for (let at = 0; at < sum.length; at++) sum[at] = (base[at] ?? 0) + factor * (added[at] ?? 0);
  return sum;
}

/** The log-likelihood's slope and curvature per competitor. Fills in each pair's curvature too. */
function measure(comparisons: Comparisons, logs: Float64Array, pairCurvature: Float64Array) {
  const { competitors, first, second, games, wins } = comparisons;
  const slope = new Float64Array(competitors);
  const curvature = new Float64Array(competitors);
  // One exponential each is far cheaper than one a pair, which is kept for what would overflow.
  const strengths = logs.map((log) => (Math.abs(log) < LARGEST_LOG ? Math.exp(log) : NaN));
  for (let pair = 0; pair < games.length; pair++) {
    const one = first[pair] ?? 0;
    const other = second[pair] ?? 0;
    const own = strengths[one] ?? 0;
    let chance = own / (own + (strengths[other] ?? 0));
    if (Number.isNaN(chance)) chance = 1 / (1 + Math.exp((logs[other] ?? 0) - (logs[one] ?? 0)));
    const expected = (games[pair] ?? 0) * chance;
    const surprise = (wins[pair] ?? 0) - expected;
    const variance = expected * (1 - chance);
    pairCurvature[pair] = variance;
    slope[one] = (slope[one] ?? 0) + surprise;
    slope[other] = (slope[other] ?? 0) - surprise;
    curvature[one] = (curvature[one] ?? 0) + variance;
    curvature[other] = (curvature[other] ?? 0) + variance;
  }
  return { slope: centred(slope), curvature };
}

/** How much the slope falls for a move in some direction. */
function bend({ first, second }: Comparisons, pairCurvature: Float64Array, move: Float64Array) {
  const fall = new Float64Array(move.length);
  for (let pair = 0; pair < pairCurvature.length; pair++) {
    const one = first[pair] ?? 0;
    const other = second[pair] ?? 0;
    const pull = (pairCurvature[pair] ?? 0) * ((move[one] ?? 0) - (move[other] ?? 0));
    fall[one] = (fall[one] ?? 0) + pull;
    fall[other] = (fall[other] ?? 0) - pull;
  }
  return fall;
}

/** By conjugate gradients, which need no competitors-by-competitors matrix. */
function newtonStep(comparisons: Comparisons, logs: Float64Array, pairCurvature: Float64Array) {
  const { slope, curvature } = measure(comparisons, logs, pairCurvature);
  const scaled = (values: Float64Array) => values.map((value, at) => value / (curvature[at] ?? 1));
  let step: Float64Array = new Float64Array(logs.length);
  let residual = slope;
  let direction: Float64Array = scaled(residual);
  let error = dot(residual, direction);
  const enough = error * STEP_ACCURACY ** 2;
  for (let round = 0; round < 2 * logs.length && error > enough; round++) {
    const fall = bend(comparisons, pairCurvature, direction);
    const length = error / dot(direction, fall);
    if (!Number.isFinite(length)) break;
    step = plus(step, length, direction);
    residual = plus(residual, -length, fall);
    const [earlier, downhill] = [error, scaled(residual)];
    error = dot(residual, downhill);
    direction = plus(downhill, error / earlier, direction);
  }
  return step;
}

/** The most that any pair's gap changes, or for a small step a bound that is cheaper to find. */
function widestMove({ first, second }: Comparisons, step: Float64Array): number {
  const bound = 2 * step.reduce((most, move) => Math.max(most, Math.abs(move)), 0);
  if (bound < SMALL_STEP) return bound;
  let widest = 0;
  for (let pair = 0; pair < first.length; pair++) {
    const move = Math.abs((step[first[pair] ?? 0] ?? 0) - (step[second[pair] ?? 0] ?? 0));
    if (move > widest) widest = move;
  }
  return widest;
}

/**
 * Bradley-Terry log-strengths with mean 0. A finite answer must exist.
 * Newton's method takes a handful of steps where the classic iteration takes thousands on sparse
 * data. Shortening a step by log(1 + w) / w, for its widest move w, keeps it from overshooting
 * (Sun and Tran-Dinh, "Generalized self-concordant functions", 2019).
 */
export function fitLogStrengths(comparisons: Comparisons, start?: Float64Array): Float64Array {
  let logs = start ?? new Float64Array(comparisons.competitors);
  const pairCurvature = new Float64Array(comparisons.games.length);
  for (let steps = 0; steps < MAX_STEPS; steps++) {
    const step = newtonStep(comparisons, logs, pairCurvature);
    const widest = widestMove(comparisons, step);
    if (widest < TOLERANCE) return centred(plus(logs, 1, step));
    logs = plus(logs, Math.log1p(widest) / widest, step);
  }
  throw new RangeError('The Bradley-Terry fit did not settle.');
}
