import { SCORE_OF_A, type RatedBallot } from './ballot.ts';
import { afterPeriod, GLICKO2 } from './glicko2-period.ts';
import { placed, type Glicko2Record, type Glicko2Standing } from './glicko2-places.ts';

export interface Glicko2Options {
  /** For players who change: every ballot adds volatility, so the ratings never settle. */
  drift?: boolean;
  /** The highest RD that can be Stable: 60 unless given. */
  stableRd?: number;
  /** How many prompts there are: those seen in the ballots unless given. */
  promptCount?: number;
  /** Competitors to list even if they have no ballot yet. */
  roster?: readonly string[];
}

type Entry = Glicko2Record & { prompts: Set<string> };

function newcomer(competitor: string, drift: boolean): Entry {
  const { rating, rd } = GLICKO2.start;
  const volatility = drift ? GLICKO2.start.volatility : 0;
  const prompts = new Set<string>();
  return { competitor, rating, rd, volatility, wins: 0, losses: 0, ties: 0, bothBad: 0, prompts };
}

/** Glicko-2 ratings, fed counted ballots one at a time in stored order. */
export class Glicko2Table {
  private readonly prompts = new Set<string>();
  private readonly entries = new Map<string, Entry>();
  private readonly byCategory = new Map<string, Glicko2Table>();
  private readonly drift: boolean;

  constructor({ drift = false }: Pick<Glicko2Options, 'drift'> = {}) {
    this.drift = drift;
  }

  add(ballot: RatedBallot, weight = 1): void {
    this.play(ballot, weight);
    if (!ballot.category) return;
    const table = this.category(ballot.category);
    this.byCategory.set(ballot.category, table);
    table.play(ballot, weight);
  }

  standings({ stableRd, promptCount, roster = [] }: Glicko2Options = {}): Glicko2Standing[] {
    const waiting = roster
      .filter((name) => !this.entries.has(name))
      .map((name) => newcomer(name, this.drift));
    const total = Math.max(1, promptCount ?? this.prompts.size);
    const records = [...this.entries.values(), ...waiting].map(({ prompts, ...record }) => ({
      ...record,
      rd: Math.max(GLICKO2.minRd, record.rd),
      coverage: prompts.size / total,
    }));
    return placed(records, stableRd);
  }

  /** The ratings from one category's ballots alone. */
  category(name: string): Glicko2Table {
    return this.byCategory.get(name) ?? new Glicko2Table({ drift: this.drift });
  }

  /** Each ballot is one rating period, in which both sides are updated from their earlier values. */
  private play({ a, b, choice, promptId = '' }: RatedBallot, weight: number): void {
    const first = this.entry(a);
    const second = this.entry(b);
    this.prompts.add(promptId);
    const period = { part: weight, drift: this.drift };
    // Wins and losses are weighed too, or a script could earn a tier. Seasons that closed under
    // drift published heads.
    const counts = this.drift ? 1 : weight;
    if (choice === 'both_bad') {
      first.bothBad += counts;
      second.bothBad += counts;
      return;
    }
    const score = SCORE_OF_A[choice];
    const firstAfter = afterPeriod(first, [{ opponent: second, score }], period);
    const secondAfter = afterPeriod(second, [{ opponent: first, score: 1 - score }], period);
    ({ rating: first.rating, rd: first.rd, volatility: first.volatility } = firstAfter);
    ({ rating: second.rating, rd: second.rd, volatility: second.volatility } = secondAfter);
    if (choice === 'tie') {
      first.ties += counts;
      second.ties += counts;
      return;
    }
    (choice === 'a' ? first : second).wins += counts;
    (choice === 'a' ? second : first).losses += counts;
    first.prompts.add(promptId);
    second.prompts.add(promptId);
  }

  private entry(competitor: string): Entry {
    let entry = this.entries.get(competitor);
    if (!entry) this.entries.set(competitor, (entry = newcomer(competitor, this.drift)));
    return entry;
  }
}
