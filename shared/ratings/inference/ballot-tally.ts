import { Fingerprint, KeyIndex, numberIn } from '../../platform/key-index.ts';
import { SCORE_OF_A, type RatedBallot } from '../ballot.ts';
import { featureOf, type Game } from './games.ts';
import type { Clustering } from './scatter.ts';

export const CLUSTERS = ['fight', 'voter'] as const;
export type Cluster = (typeof CLUSTERS)[number];

export const CLUSTERINGS = {
  fight: ['fight'],
  voter: ['voter'],
  both: CLUSTERS,
  none: [],
} as const;

/** Past this many pairs of a voter and a game, voters are pooled, so that memory stops growing. */
const MOST_VOTER_CELLS = 50_000;
const VOTER_POOLS = 32;

const ONLY_THE_SIDE = [1];

interface TalliedGame extends Game {
  /** Below 0 if unknown. */
  fight: number;
  hasVoters: boolean;
}

export interface TallyOptions {
  controls: readonly string[];
  clusters: readonly Cluster[];
  /** Pools of independent voters are independent too, so intervals stay sound, if a little rougher. */
  mayPool: boolean;
}

/** Sums ballots into games, and remembers how much of each game each voter cast. */
export class BallotTally {
  readonly games: TalliedGame[] = [];
  pooled = false;
  private readonly numbers = new Map<string, number>();
  private readonly fingerprint = new Fingerprint();
  private readonly fights = new Map<string, number>();
  private readonly gameKeys = new KeyIndex();
  private readonly gamesByLikeness: number[] = [];
  /** Keyed by a game's number and the voter's. */
  private cells = new KeyIndex();
  private cellWeights: number[] = [];
  private readonly byFight: boolean;
  private readonly byVoter: boolean;

  constructor(private readonly options: TallyOptions) {
    this.byFight = options.clusters.includes('fight');
    this.byVoter = options.clusters.includes('voter');
  }

  /** In the order in which they came. */
  get names(): string[] {
    return [...this.numbers.keys()];
  }

  /** `likeness` is as `HeldBallots` gives it. */
  add(ballot: RatedBallot, weight: number, voter?: number, likeness?: number): void {
    const hasVoters = this.byVoter && voter !== undefined;
    const number =
      likeness === undefined
        ? this.gameOf(ballot, hasVoters)
        : (this.gamesByLikeness[likeness] ??= this.gameOf(ballot, hasVoters));
    const game = this.games[number];
    if (!game) return;
    game.ballots++;
    game.weight += weight;
    game.squares += weight * weight;

    if (!hasVoters) return;
    this.addCell(number, voter, weight);
    if (this.cells.size > MOST_VOTER_CELLS && this.options.mayPool && !this.pooled) this.pool();
  }

  /** Undefined if no ballot names such a cluster. */
  clustering(by: Cluster | 'both'): Clustering | undefined {
    const { games, cells, cellWeights } = this;
    if (by === 'fight') {
      if (this.fights.size === 0) return undefined;
      return {
        members: games.length,
        clusterOf: (member) => games[member]?.fight ?? -1,
        gameOf: (member) => member,
        weightOf: (member) => games[member]?.weight ?? 0,
      };
    }
    if (cells.size === 0) return undefined;
    const anonymous = games.flatMap(({ hasVoters }, number) => (hasVoters ? [] : number));
    const clusters = new KeyIndex();
    return {
      members: cells.size + anonymous.length,
      clusterOf(member) {
        if (member >= cells.size) return -1;
        const game = cells.high(member);
        const fight = by === 'both' ? (games[game]?.fight ?? -1) : 0;
        return clusters.numberOf(fight < 0 ? -1 - game : fight, cells.low(member));
      },
      gameOf: (member) =>
        member < cells.size ? cells.high(member) : (anonymous[member - cells.size] ?? 0),
      weightOf: (member) => cellWeights[member] ?? 0,
    };
  }

  /** Its game's number, or -1 if it is in none. */
  private gameOf(ballot: RatedBallot, hasVoters: boolean): number {
    const { choice, fightId } = ballot;
    if (choice === 'both_bad') return -1;
    const first = numberIn(this.numbers, ballot.a);
    const second = numberIn(this.numbers, ballot.b);
    const score = ballot.share ?? SCORE_OF_A[choice];
    const features = this.featuresOf(ballot);

    const fight = this.byFight && fightId ? numberIn(this.fights, fightId) : -1;
    const key = this.fingerprint.reset().integer(fight).integer(first).integer(second);
    key.number(hasVoters ? score : -1 - score);
    if (features !== ONLY_THE_SIDE) for (const feature of features) key.number(feature);
    const number = this.gameKeys.numberOf(key.high, key.low);
    this.games[number] ??= {
      first,
      second,
      score,
      features,
      ballots: 0,
      weight: 0,
      squares: 0,
      fight,
      hasVoters,
    };
    return number;
  }

  private featuresOf({ measures }: RatedBallot): readonly number[] {
    const { controls } = this.options;
    if (controls.length === 0) return ONLY_THE_SIDE;
    return controls.map((name) => featureOf(measures?.[name])).concat(ONLY_THE_SIDE);
  }

  private addCell(game: number, voter: number, weight: number): void {
    const cell = this.cells.numberOf(game, this.pooled ? voter & (VOTER_POOLS - 1) : voter);
    this.cellWeights[cell] = (this.cellWeights[cell] ?? 0) + weight;
  }

  private pool(): void {
    const { cells, cellWeights } = this;
    [this.cells, this.cellWeights, this.pooled] = [new KeyIndex(), [], true];
    cellWeights.forEach((weight, cell) => this.addCell(cells.high(cell), cells.low(cell), weight));
  }
}
