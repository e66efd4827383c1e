import type { NetworkCap } from '../ballots/network-cap.ts';
import { IntegerRows } from '../platform/integer-rows.ts';
import { voterOf, type RatedBallot } from './ballot.ts';

/** What ballots that differ only in who cast them have in common. */
interface Likeness {
  number: number;
  ballot: RatedBallot;
  hasVoter: boolean;
}

/** A season's matchup has two orders and four choices. */
const LIKENESSES_PER_FIGHT = 8;

const [LIKENESS, VOTER, SAY] = [0, 1, 2] as const;

const isAlike = (one: RatedBallot, other: RatedBallot) =>
  one.choice === other.choice &&
  one.a === other.a &&
  one.b === other.b &&
  one.share === other.share &&
  one.measures === other.measures &&
  one.promptId === other.promptId &&
  one.category === other.category;

/** Ballots that wait for their final weights, at three integers each. */
export class HeldBallots {
  private readonly rows = new IntegerRows();
  private readonly likenesses: Likeness[] = [];
  private readonly byFight = new Map<string | undefined, Likeness[]>();

  constructor(private readonly cap: NetworkCap) {}

  get length(): number {
    return this.rows.length;
  }

  /** `say` is what the cap gave for the ballot. */
  add(ballot: RatedBallot, say: number): void {
    const voter = voterOf(ballot);
    this.rows.push(this.likenessOf(ballot, voter !== undefined).number, voter ?? 0, say);
  }

  /**
   * Hands over a range of the ballots in order, each with its weight as of the cap's last `reweigh`.
   * Those with one `likeness` differ only in who cast them, so what was looked up for one serves the rest.
   */
  handOver(
    from: number,
    until: number,
    take: (
      ballot: RatedBallot,
      weight: number,
      voter: number | undefined,
      likeness: number,
    ) => void,
  ): void {
    const { rows, likenesses, cap } = this;
    for (let row = from; row < until; row++) {
      const likeness = likenesses[rows.at(row, LIKENESS)];
      const voter = likeness?.hasVoter ? rows.at(row, VOTER) : undefined;
      if (likeness) take(likeness.ballot, cap.weightOf(rows.at(row, SAY)), voter, likeness.number);
    }
  }

  private likenessOf(ballot: RatedBallot, hasVoter: boolean): Likeness {
    const known = this.byFight.get(ballot.fightId) ?? [];
    for (const each of known) {
      if (each.hasVoter === hasVoter && isAlike(each.ballot, ballot)) return each;
    }
    const { a, b, choice, share, fightId, measures, promptId, category } = ballot;
    const shared = { a, b, choice, share, fightId, measures, promptId, category };
    const likeness = { number: this.likenesses.length, ballot: shared, hasVoter };
    this.likenesses.push(likeness);
    if (known.length < LIKENESSES_PER_FIGHT) this.byFight.set(fightId, known.concat(likeness));
    return likeness;
  }
}
