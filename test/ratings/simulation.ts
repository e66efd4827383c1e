// Arenas whose truth is known, for the tests and the benchmarks of intervals.
import { mulberry32 } from '../../shared/platform/random.ts';
import { rateBradleyTerry } from '../../shared/ratings/bradley-terry.ts';
import { rateFights } from '../../shared/ratings/fights.ts';
import { fitGames, POINTS_PER_LOG } from '../../shared/ratings/inference/fit.ts';
import { dropsToSwap } from '../../shared/ratings/inference/neighbours.ts';
import { winChance } from '../../shared/ratings/strengths.ts';
import { Study } from '../../shared/ratings/study.ts';

export const normal = (random) =>
  Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

export function trueRatings(models, spread, random) {
  const drawn = Array.from({ length: models }, () => spread * normal(random));
  const mean = drawn.reduce((sum, value) => sum + value) / models;
  return drawn.map((value) => 1000 + value - mean);
}

export function anyPair(models, random) {
  const a = Math.floor(random() * models);
  return [a, (a + 1 + Math.floor(random() * (models - 1))) % models];
}

/**
 * A fight's `luck` and a voter's `taste` lean the chance either way alike, so that the true ratings
 * still give the mean chance. `length` and `left` are biases in points. Better models write more.
 */
export function simulateVotes(
  { models = 8, fights = 2000, votes = 1, voters = 0, luck = 0, taste = 0, ties = 0, ...biases },
  random,
) {
  const { length = 0, left = 0 } = biases;
  const truth = trueRatings(models, 100, random);
  const tastes = Array.from({ length: voters }, () => truth.map(() => random() - 0.5));
  const wordiness = truth.map((rating) => rating / 200 + normal(random) / 2);
  const ballots = [];
  for (let fight = 0; fight < fights; fight++) {
    const [a, b] = anyPair(models, random);
    const [ofA, ofB] = [a, b].map((model) => Math.exp(wordiness[model] + normal(random) / 2));
    const usual = winChance(truth[a] + left + (length * (ofA - ofB)) / (ofA + ofB), truth[b]);
    const lean = luck * (2 * random() - 1);
    for (let vote = 0; vote < votes; vote++) {
      const voter = Math.floor(random() * voters);
      const own = voters > 0 ? taste * (tastes[voter][a] - tastes[voter][b]) : 0;
      const chance = usual + (lean + own) * Math.min(usual, 1 - usual);
      const [tied, draw] = [2 * ties * Math.min(chance, 1 - chance), random()];
      ballots.push({
        a: `${a}`,
        b: `${b}`,
        choice: draw < tied ? 'tie' : draw < chance + tied / 2 ? 'a' : 'b',
        fightId: votes > 1 ? `f${fight}` : undefined,
        voterKey: voters > 0 ? `v${voter}` : undefined,
        measures: { length: { a: ofA, b: ofB } },
      });
    }
  }
  return { truth, ballots };
}

export function studyOf(ballots, options) {
  const study = new Study(options);
  for (const ballot of ballots) study.add(ballot);
  return study;
}

const share = (flags) => flags.filter(Boolean).length / flags.length;
const holds = ({ low, high }, truth) => low <= truth && truth <= high;

/** How often the intervals, and the ranges of ranks, held the truth. */
export function heldIn(rated) {
  const rows = rated.flatMap(({ truth, standings }) => {
    const present = standings.map(({ competitor }) => truth[competitor]);
    return standings.map((own) => {
      const rank = 1 + present.filter((other) => other > truth[own.competitor]).length;
      return { ...own, rank, truth: truth[own.competitor] };
    });
  });
  const mean = (figure) => rows.reduce((sum, own) => sum + figure(own), 0) / rows.length;
  return {
    intervals: share(rows.map((own) => holds(own, own.truth))),
    ranks: share(rows.map((own) => own.bestRank <= own.rank && own.rank <= own.worstRank)),
    places: mean((own) => own.worstRank - own.bestRank + 1),
    error: mean((own) => Math.abs(own.rating - own.truth)),
  };
}

export function coverage(arena, runs, options) {
  const random = mulberry32(1);
  const rated = Array.from({ length: runs }, () => {
    const { truth, ballots } = simulateVotes(arena, random);
    return { truth, ...studyOf(ballots, options).findings() };
  });
  const biases = rated.flatMap((own) => own.biases ?? []);
  return { ...heldIn(rated), biases: share(biases.map((own) => holds(own, arena[own.name] ?? 0))) };
}

/** Duels in which builds vary: one fight's crowd leans anywhere in the widest range about the truth. */
export function simulateDuels({ models, fights, picks = 100, spread = 150 }, random) {
  const truth = trueRatings(models, spread, random);
  const tallies = Array.from({ length: fights }, (_, id) => {
    const [a, b] = anyPair(models, random);
    const usual = winChance(truth[a], truth[b]);
    const chance = usual + (2 * random() - 1) * Math.min(usual, 1 - usual);
    const forA = Array.from({ length: picks }, random).filter((draw) => draw < chance).length;
    return {
      id: `f${id}`,
      competitors: { a: `${a}`, b: `${b}` },
      picks: { a: forA, b: picks - forA },
    };
  });
  return { truth, tallies };
}

/** As `heldIn`, for duels. Ratings centre on the models that have fought, so their truth does too. */
export function heldInDuels(arena, runs, { prior, seed }) {
  const random = mulberry32(seed);
  return heldIn(
    Array.from({ length: runs }, () => {
      const { truth, tallies } = simulateDuels(arena, random);
      const standings = rateFights(tallies, prior);
      const mean =
        standings.reduce((sum, own) => sum + truth[own.competitor], 0) / standings.length;
      return { truth: truth.map((rating) => 1000 + rating - mean), standings };
    }),
  );
}

/** Duels in which crowds favour more blocks by `bias` points, and better models use more. */
export function simulateSizedDuels(models, fights, bias, random) {
  const truth = trueRatings(models, 100, random);
  const sizes = truth.map((rating) => rating / 200 + normal(random) / 2);
  const tallies = Array.from({ length: fights }, (_, id) => {
    const [a, b] = anyPair(models, random);
    const [ofA, ofB] = [a, b].map((model) => Math.exp(sizes[model] + normal(random) / 2));
    const chance = winChance(truth[a] + (bias * (ofA - ofB)) / (ofA + ofB), truth[b]);
    const forA = Array.from({ length: 51 }, random).filter((draw) => draw < chance).length;
    return {
      id: `f${id}`,
      competitors: { a: `${a}`, b: `${b}` },
      picks: { a: forA, b: 51 - forA },
      measures: { a: { blocks: ofA, bytes: random() }, b: { blocks: ofB, bytes: random() } },
    };
  });
  return { truth, tallies };
}

/** How often neighbours came apart after so many times the votes that they were said to need. */
export function separations(arena, runs, times) {
  const random = mulberry32(2);
  const parted = [];
  for (let run = 0; run < runs; run++) {
    const { ballots } = simulateVotes(arena, random);
    for (const pair of studyOf(ballots, { neighbours: true }).findings().neighbours) {
      const { above: a, below: b, gap, votesToSeparate } = pair;
      if (!(votesToSeparate > 0 && votesToSeparate < 5000)) continue;
      const study = studyOf(ballots);
      for (let vote = 0; vote < times * votesToSeparate; vote++) {
        study.add({ a, b, choice: random() < winChance(gap, 0) ? 'a' : 'b' });
      }
      const { neighbours } = study.findings({ neighbours: true });
      const after = neighbours.find(({ above, below }) => above === a && below === b);
      if (after) parted.push(after.low > 0);
    }
  }
  return share(parted);
}

/** For each pair of neighbours, the estimate, and how many drops a refit after each really took. */
export function swaps(arena, runs) {
  const random = mulberry32(3);
  return Array.from({ length: runs }, () => {
    const study = studyOf(simulateVotes(arena, random).ballots);
    const { names, games } = study.tally;
    const { standings, neighbours } = study.findings({ neighbours: true });
    const ratingOf = (rows, name) => rows.find(({ competitor }) => competitor === name).rating;
    const start = names.map((name) => (ratingOf(standings, name) - 1000) / POINTS_PER_LOG);
    const fit = fitGames({ competitors: names.length, terms: 0, games }, start);
    return neighbours.map(({ above, below, dropsToSwap: estimate }) => {
      const [one, other] = [above, below].map((name) => names.indexOf(name));
      const chosen = dropsToSwap(fit, one, other);
      const left = new Map(games.map((game) => [game, game.ballots]));
      const order = chosen.flatMap(({ game }) => Array(game.ballots).fill(game));
      const actual = order.findIndex((dropped) => {
        left.set(dropped, left.get(dropped) - 1);
        const refit = rateBradleyTerry(
          [...left].map(([{ first, second, score }, count]) => {
            const [winsA, winsB] = [count * score, count * (1 - score)];
            return { a: names[first], b: names[second], winsA, winsB, ties: 0 };
          }),
        );
        return ratingOf(refit, below) > ratingOf(refit, above) + 1e-6;
      });
      return { estimate, actual: actual < 0 ? Infinity : actual + 1 };
    });
  }).flat();
}
