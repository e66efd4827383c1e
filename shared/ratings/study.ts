// Bradley-Terry ratings with all that a paper needs beside them.
import { Refusal } from '../platform/errors.ts';
import { compareCodeUnits } from '../platform/text.ts';
import { voterOf, type RatedBallot } from './ballot.ts';
import { rateBradleyTerry, type BradleyTerryStanding } from './bradley-terry.ts';
import { BallotTally, CLUSTERS, type Cluster } from './inference/ballot-tally.ts';
import {
  fitGames,
  MAX_COMPETITORS_FOR_INTERVALS,
  POINTS_PER_LOG,
  type Fit,
} from './inference/fit.ts';
import { Margins, type Bias, type RankRange } from './inference/margins.ts';
import { neighboursOf, type Neighbours } from './inference/neighbours.ts';
import { scatterOf, unclustered, type Scatter } from './inference/scatter.ts';
import { PairTally, type PairResult } from './pairs.ts';
import { ratingOf } from './strengths.ts';

export const MAX_CONTROLS = 20;

export interface StudyOptions {
  /** Measures to fit beside the strengths. The left side's advantage is then fitted too. */
  controls?: readonly string[];
  /** Fits the left side's advantage even with no controls. */
  side?: boolean;
  /** What the intervals cluster by: whatever the ballots name, unless given. */
  clusters?: readonly Cluster[];
  /** Compares each competitor with the next. */
  neighbours?: boolean;
}

export interface StudiedStanding extends BradleyTerryStanding, RankRange {
  /** The 95% interval. Null in a field of over 1,000. */
  low: number | null;
  high: number | null;
  /** The rating without the controls and the side, where those are fitted. */
  plainRating?: number;
}

export interface Clustered {
  by: Cluster;
  count: number;
  /** False if there are too few to show how they vary. */
  used: boolean;
  /** Whether `count` is of pools of voters. */
  pooled: boolean;
}

export interface Findings {
  standings: StudiedStanding[];
  clusters: Clustered[];
  biases?: Bias[];
  neighbours?: Neighbours[];
}

const UNKNOWN = { low: null, high: null, bestRank: null, worstRank: null };

export class Study {
  readonly tally: BallotTally;

  constructor(readonly options: StudyOptions = {}) {
    const { controls = [], clusters } = options;
    if (controls.length > MAX_CONTROLS) {
      throw new Refusal('too-large', `At most ${MAX_CONTROLS} controls can be fitted.`);
    }
    // With controls nearly every ballot is a game of its own, and pooling would save nothing.
    const mayPool = !clusters && controls.length === 0;
    this.tally = new BallotTally({ controls, clusters: clusters ?? CLUSTERS, mayPool });
  }

  add(ballot: RatedBallot, weight = 1, voter = voterOf(ballot), likeness?: number): void {
    this.tally.add(ballot, weight, voter, likeness);
  }

  /** Each pair once, in name order. */
  pairs(): PairResult[] {
    const { names, games } = this.tally;
    const pairs = new PairTally();
    for (const { first, second, score, weight } of games) {
      const choice = score === 0.5 ? 'tie' : score > 0.5 ? 'a' : 'b';
      pairs.add({ a: names[first] ?? '', b: names[second] ?? '', choice, share: score }, weight);
    }
    return pairs.results();
  }

  /** Throws `NoFiniteRatings` or `NoFiniteEffects`, naming the cause, where there is no answer. */
  findings({ side, neighbours }: StudyOptions = this.options): Findings {
    const { controls = [] } = this.options;
    const { names, games } = this.tally;
    const terms = side || controls.length > 0 ? controls.length + 1 : 0;
    const plain = rateBradleyTerry(this.pairs());
    if (names.length === 0) return { standings: [], clusters: [] };
    if (names.length > MAX_COMPETITORS_FOR_INTERVALS) {
      if (terms === 0 && !neighbours) {
        return { standings: plain.map((own) => ({ ...own, ...UNKNOWN })), clusters: [] };
      }
      const most = MAX_COMPETITORS_FOR_INTERVALS.toLocaleString('en');
      throw new Refusal(
        'too-large',
        `Biases, neighbours and reports take at most ${most} competitors.`,
      );
    }

    const plainRatings = new Map(plain.map(({ competitor, rating }) => [competitor, rating]));
    const start = names.map((name) => ((plainRatings.get(name) ?? 0) - 1000) / POINTS_PER_LOG);
    const fit = fitGames({ competitors: names.length, terms, games }, start);
    const { margins, clusters } = this.marginsOf(fit);
    const ranked = names
      .map((competitor, number) => {
        const plainRating = plainRatings.get(competitor) ?? NaN;
        const rating = terms > 0 ? ratingOf(fit.parameters[number] ?? NaN) : plainRating;
        return { competitor, number, rating, plainRating };
      })
      .sort(
        (one, other) =>
          other.rating - one.rating || compareCodeUnits(one.competitor, other.competitor),
      );
    const standings = ranked.map(({ competitor, number, rating, plainRating }) => {
      const margin = POINTS_PER_LOG * margins.of(number).margin;
      const interval = { low: rating - margin, high: rating + margin, ...margins.ranks(number) };
      return { competitor, rating, ...interval, ...(terms > 0 && { plainRating }) };
    });
    return {
      standings,
      clusters,
      ...(terms > 0 && { biases: margins.biases(controls) }),
      ...(neighbours && { neighbours: neighboursIn(ranked, margins) }),
    };
  }

  private marginsOf(fit: Fit) {
    const ways: Scatter[] = [];
    const clusters = CLUSTERS.flatMap((by): Clustered | [] => {
      const clustering = this.tally.clustering(by);
      if (!clustering) return [];
      const scatter = scatterOf(fit, clustering);
      const used = scatter.clusters > 1 && scatter.freedom > 0.5;
      if (used) ways.push(scatter);
      return { by, count: scatter.clusters, used, pooled: by === 'voter' && this.tally.pooled };
    });
    if (ways.length === 0) ways.push(scatterOf(fit, unclustered(fit)));
    const both = ways.length > 1 ? this.tally.clustering('both') : undefined;
    return { clusters, margins: new Margins(fit, ways, both && scatterOf(fit, both)) };
  }
}

function neighboursIn(ranked: { competitor: string; number: number }[], margins: Margins) {
  const { inflation } = scatterOf(margins.fit, unclustered(margins.fit));
  return ranked.flatMap((above, place): Neighbours | [] => {
    const below = ranked[place + 1];
    if (!below) return [];
    const figures = neighboursOf(margins, inflation, above.number, below.number);
    return { above: above.competitor, below: below.competitor, ...figures };
  });
}
