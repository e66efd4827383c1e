import { Refusal } from '../../shared/platform/errors.ts';
import { plainLine } from '../../shared/platform/text.ts';
import type { RatedBallot } from '../../shared/ratings/ballot.ts';
import type { Row } from './ballot-rows.ts';
import type { BallotFileSummary, ReadOptions } from './reading.ts';

const FAULTS_KEPT = 5;

/** Where the rows of every format end up: it counts them, and stops at a bad one or skips it. */
export class Intake {
  /** Names the row that is being read. */
  place: (() => string) | undefined;
  private readonly names = new Set<string>();
  private readonly counts = { ballots: 0, uncounted: 0, badRows: 0 };
  private readonly faults: string[] = [];
  private firstWithNoVote: string | undefined;

  constructor(
    readonly options: ReadOptions,
    private readonly onBallot: (ballot: RatedBallot) => void,
  ) {}

  /** A record that holds several rows gives a reader for each, so that a bad one costs only itself. */
  take<Raw>(read: (raw: Raw) => Row | (() => Row)[], raw: Raw): void {
    let row: ReturnType<typeof read>;
    try {
      row = read(raw);
    } catch (error) {
      if (!this.options.skipBadRows || !(error instanceof Refusal)) throw error;
      if (this.counts.badRows++ < FAULTS_KEPT) this.faults.push(this.placed(error));
      return;
    }
    if (row === 'uncounted') return void this.counts.uncounted++;
    if (Array.isArray(row)) return row.forEach((readItem) => this.take(readItem, undefined));
    const { maxCompetitors = Infinity } = this.options;
    if (this.names.add(row.a).add(row.b).size > maxCompetitors) {
      const most = maxCompetitors.toLocaleString('en');
      throw new Refusal('too-large', `there are more competitors than the ${most} allowed`);
    }
    this.counts.ballots++;
    this.onBallot(row);
  }

  /** A record with no vote is no fault. If no record has one, the first says why. */
  noVote(cause: () => string): Row {
    this.firstWithNoVote ??= this.placed({ message: cause() });
    return 'uncounted';
  }

  placed({ message }: { message: string }): string {
    return plainLine(`${this.place ? `${this.place()}: ` : ''}${message}.`);
  }

  summary(): BallotFileSummary {
    const { counts, faults } = this;
    if (counts.badRows > 0 && counts.ballots + counts.uncounted === 0) {
      throw new Refusal('invalid', `every row is bad, starting with ${faults[0]}`);
    }
    if (counts.ballots + counts.badRows === 0 && this.firstWithNoVote) {
      throw new Refusal('invalid', `no row has a vote, starting with ${this.firstWithNoVote}`);
    }
    return { ...counts, faults, competitors: [...this.names] };
  }
}
