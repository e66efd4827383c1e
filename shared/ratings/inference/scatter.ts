// The sandwich estimate of a fit's variance, from how far whole clusters of ballots stray from it.
import type { Fit } from './fit.ts';
import { factorAt, leadIn, parameterAt, type Game } from './games.ts';
import { Matrix } from './matrix.ts';

/** Ballots in one cluster may sway together. Each member is some of one game's weight. */
export interface Clustering {
  members: number;
  /** Numbered from 0. Below 0, each of the game's ballots stands alone. */
  clusterOf(member: number): number;
  gameOf(member: number): number;
  weightOf(member: number): number;
}

export interface Scatter {
  clusters: number;
  covariance: Matrix;
  /** Degrees of freedom: in all, and for each parameter by Satterthwaite's rule. */
  freedom: number;
  freedoms: Float64Array;
  /** How many times the variance of coin tosses it is, over all the parameters. */
  inflation: number;
}

const MOST_LEVERAGE = 1 - 1e-6;

export const unclustered = (fit: Fit): Clustering => ({
  members: fit.games.length,
  clusterOf: () => -1,
  gameOf: (member) => member,
  weightOf: () => 0,
});

function leadVariance(game: Game, { inverse, terms, competitors }: Fit): number {
  let sum = 0;
  for (let place = 0; place < terms + 2; place++) {
    const row = parameterAt(place, game, competitors);
    for (let other = 0; other < terms + 2; other++) {
      const covariance = inverse.at(row, parameterAt(other, game, competitors));
      sum += factorAt(place, game) * factorAt(other, game) * covariance;
    }
  }
  return sum;
}

/** Sums one cluster at a time, touching only the parameters that it bears on. */
class Sums {
  private readonly outer: Matrix;
  private readonly slope: Float64Array;
  private readonly pull: Float64Array;
  private readonly information: Float64Array;
  private readonly informations: Float64Array;
  private readonly squaredInformations: Float64Array;
  private readonly isTouched: Uint8Array;
  private readonly leadVariances: Float64Array;
  /** The open cluster's parameters and members. These lists serve every cluster, and only their starts count. */
  private readonly touched: number[] = [];
  private readonly partGames: number[] = [];
  private readonly partVariances: number[] = [];
  private touchedCount = 0;
  private parts = 0;
  private clusters = 0;
  private freedom = 0;
  private found = 0;
  private expected = 0;

  constructor(private readonly fit: Fit) {
    const { size } = fit.inverse;
    this.outer = new Matrix(size);
    this.slope = new Float64Array(size);
    this.pull = new Float64Array(size);
    this.information = new Float64Array(size);
    this.informations = new Float64Array(size);
    this.squaredInformations = new Float64Array(size);
    this.isTouched = new Uint8Array(size);
    this.leadVariances = new Float64Array(fit.games.map((game) => leadVariance(game, fit)));
  }

  add(number: number, weight: number): void {
    const { games, chances, terms, competitors } = this.fit;
    const game = games[number];
    if (!game) return;
    const chance = chances[number] ?? 0;
    const variance = weight * chance * (1 - chance);
    this.partGames[this.parts] = number;
    this.partVariances[this.parts++] = variance;
    for (let place = 0; place < terms + 2; place++) {
      const at = parameterAt(place, game, competitors);
      const factor = factorAt(place, game);
      if (!this.isTouched[at]) this.touched[this.touchedCount++] = at;
      this.isTouched[at] = 1;
      this.slope[at] = (this.slope[at] ?? 0) + factor * weight * (game.score - chance);
      this.information[at] = (this.information[at] ?? 0) + factor * factor * variance;
    }
  }

  /** Ends a cluster, of which there are `copies` alike. */
  close(copies: number): void {
    const { touched, touchedCount, slope, information, informations, squaredInformations } = this;
    const { stray, leverage, trace } = this.influence();
    // A fit bends towards each cluster, which hides that much of its straying (Bell and McCaffrey).
    const scale = copies / (1 - leverage);
    for (let place = 0; place < touchedCount; place++) {
      const row = touched[place] ?? 0;
      const own = scale * (slope[row] ?? 0);
      for (let other = 0; other < touchedCount; other++) {
        const column = touched[other] ?? 0;
        this.outer.add(row, column, own * (slope[column] ?? 0));
      }
    }
    for (let place = 0; place < touchedCount; place++) {
      const at = touched[place] ?? 0;
      const own = information[at] ?? 0;
      informations[at] = (informations[at] ?? 0) + copies * own;
      squaredInformations[at] = (squaredInformations[at] ?? 0) + copies * own * own;
      slope[at] = information[at] = this.isTouched[at] = 0;
    }
    this.clusters += copies;
    this.freedom += copies * (1 - leverage);
    this.found += copies * stray;
    this.expected += copies * trace * (1 - leverage);
    this.touchedCount = this.parts = 0;
  }

  scatter(): Scatter {
    const { clusters, freedom, informations, squaredInformations } = this;
    return {
      clusters,
      covariance: this.fit.inverse.around(this.outer),
      freedom,
      freedoms: informations.map((sum, at) =>
        sum > 0 ? Math.max(0, (sum * sum) / (squaredInformations[at] ?? 0) - 1) : 0,
      ),
      // A few ballots that happen to agree, such as three ties, are no proof of certainty.
      inflation: Math.max(this.found / this.expected || 0, 1 / (1 + freedom)),
    };
  }

  /** `leverage` is the cluster's share of the information in the direction in which it pulls. */
  private influence() {
    const { touched, touchedCount, slope, pull } = this;
    const { inverse, games } = this.fit;
    let stray = 0;
    for (let place = 0; place < touchedCount; place++) {
      const row = touched[place] ?? 0;
      let sum = 0;
      for (let other = 0; other < touchedCount; other++) {
        const column = touched[other] ?? 0;
        sum += inverse.at(row, column) * (slope[column] ?? 0);
      }
      pull[row] = sum;
      stray += sum * (slope[row] ?? 0);
    }
    let held = 0;
    let trace = 0;
    for (let part = 0; part < this.parts; part++) {
      const number = this.partGames[part] ?? 0;
      const variance = this.partVariances[part] ?? 0;
      const game = games[number];
      const moved = game ? leadIn(game, pull, this.fit) : 0;
      held += variance * moved * moved;
      trace += variance * (this.leadVariances[number] ?? 0);
    }
    const leverage = Math.min(stray > 0 ? held / stray : trace, MOST_LEVERAGE);
    return { stray, leverage, trace };
  }
}

export function scatterOf(fit: Fit, clustering: Clustering): Scatter {
  const sums = new Sums(fit);
  // Each cluster's members are chained through `earlier`, from the one in `latest`.
  const latest = new Int32Array(clustering.members).fill(-1);
  const earlier = new Int32Array(clustering.members);
  for (let member = 0; member < clustering.members; member++) {
    const cluster = clustering.clusterOf(member);
    if (cluster >= 0) {
      earlier[member] = latest[cluster] ?? -1;
      latest[cluster] = member;
      continue;
    }
    const number = clustering.gameOf(member);
    const { ballots = 0, squares = 0 } = fit.games[number] ?? {};
    if (ballots === 0) continue;
    sums.add(number, Math.sqrt(squares / ballots));
    sums.close(ballots);
  }
  for (const last of latest) {
    if (last < 0) continue;
    for (let member = last; member >= 0; member = earlier[member] ?? -1) {
      sums.add(clustering.gameOf(member), clustering.weightOf(member));
    }
    sums.close(1);
  }
  return sums.scatter();
}
