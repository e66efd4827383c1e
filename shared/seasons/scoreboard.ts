import { NetworkCap } from '../ballots/network-cap.ts';
import type { Measures } from '../outputs/kinds.ts';
import type { RatedBallot } from '../ratings/ballot.ts';
import { rateBradleyTerry, type BradleyTerryStanding } from '../ratings/bradley-terry.ts';
import { NoFiniteRatings } from '../ratings/connection.ts';
import { controlBallots, controlsIn } from '../ratings/controlled.ts';
import type { Glicko2Standing } from '../ratings/glicko2-places.ts';
import { Glicko2Table } from '../ratings/glicko2.ts';
import { HeldBallots } from '../ratings/held-ballots.ts';
import { pValues, type PairPValue } from '../ratings/p-values.ts';
import { PairTally } from '../ratings/pairs.ts';
import type { Controlled } from '../ratings/protocol.ts';
import { Study } from '../ratings/study.ts';
import { slotOf, type Plan } from './plan.ts';

export interface Results {
  /** Counted ballots. */
  ballots: number;
  /** As `rate --method glicko2` gives them, so only those who have a ballot. */
  standings: Glicko2Standing[];
  /** The rest of the roster, at the starting rating. */
  waiting: Glicko2Standing[];
  pValues: PairPValue[];
  /** Empty, with the cause, while the ballots have no finite fit. */
  bradleyTerry: { standings: BradleyTerryStanding[]; cause?: string };
  categories: { category: string; standings: Glicko2Standing[] }[];
  /** Only at the close, since a measure could tell a voter who made what. */
  controlled?: Controlled;
}

export interface MeasuredOutput {
  competitor: string;
  promptId: string;
  measures?: Measures | null;
}

/** Gives each ballot the measures of the two outputs that its voter saw. */
function measuredStudy(outputs: MeasuredOutput[]) {
  const controls = controlsIn(outputs.map(({ measures }) => measures));
  const bySlot = new Map(outputs.map((output) => [slotOf(output), output.measures]));
  const study = new Study({ controls });
  function add(ballot: RatedBallot, weight: number, voter?: number) {
    const { promptId = '' } = ballot;
    const [left, right] = [ballot.a, ballot.b].map((competitor) =>
      bySlot.get(slotOf({ competitor, promptId })),
    );
    const measures = controls.map((name) => [name, { a: left?.[name], b: right?.[name] }] as const);
    study.add({ ...ballot, measures: Object.fromEntries(measures) }, weight, voter);
  }
  return { add, results: () => controlBallots(study) };
}

interface Rules {
  /** With these, the results include the controlled standings. */
  outputs?: MeasuredOutput[];
  /** For a season that closed under Glicko-2's drift. */
  drift?: boolean;
}

/** The first `rated` ballots, each at the weight that it has now. */
function emptyCount({ outputs, drift }: Rules) {
  const [glicko2, pairs] = [new Glicko2Table({ drift }), new PairTally()];
  const judged = new Map<string, number>();
  return { rated: 0, glicko2, pairs, judged, controlled: outputs && measuredStudy(outputs) };
}

/** All of a season's figures. It holds the ballots, to rate them again when their weights change. */
export class Scoreboard {
  private readonly cap = new NetworkCap();
  private readonly held = new HeldBallots(this.cap);
  private readonly categoryOf: Map<string | undefined, string>;
  private count: ReturnType<typeof emptyCount>;

  constructor(
    private readonly plan: Plan,
    private readonly rules: Rules = {},
  ) {
    this.count = emptyCount(rules);
    this.categoryOf = new Map(plan.promptSet.prompts.map(({ id, category }) => [id, category]));
  }

  get ballots(): number {
    return this.held.length;
  }

  /** Counted ballots only, in stored order. */
  add(ballot: RatedBallot): void {
    const { a, b, choice, promptId = '', fightId = '' } = ballot;
    const category = this.categoryOf.get(promptId);
    // Only the controlled standings need the voter.
    const voterKey = this.rules.outputs && ballot.voterKey;
    this.held.add({ a, b, choice, fightId, promptId, category, voterKey }, this.cap.add(ballot));
  }

  /** Rates at most this many more ballots, and says whether any are left. */
  rateSome(most: number): boolean {
    if (this.cap.reweigh()) this.count = emptyCount(this.rules);
    const { count, held } = this;
    const until = Math.min(count.rated + most, held.length);
    held.handOver(count.rated, until, (ballot, weight, voter) => {
      const { fightId = '' } = ballot;
      count.judged.set(fightId, (count.judged.get(fightId) ?? 0) + weight);
      count.glicko2.add(ballot, weight);
      count.pairs.add(ballot, weight);
      count.controlled?.add(ballot, weight, voter);
      count.rated++;
    });
    return count.rated < this.ballots;
  }

  /** What the draw of matchups needs. The roster has everyone, with a ballot or without. */
  progress() {
    this.rateSome(Infinity);
    const { glicko2, judged } = this.count;
    return {
      roster: glicko2.standings({ roster: this.plan.competitors.map(({ id }) => id) }),
      judged,
    };
  }

  results(): Results {
    const { roster } = this.progress();
    const { glicko2, controlled } = this.count;
    const { stableRd } = this.plan;
    const categories = [...this.categoryOf.values()];
    const standings = glicko2.standings({ stableRd, promptCount: categories.length });
    const rated = new Set(standings.map(({ competitor }) => competitor));
    return {
      ballots: this.ballots,
      standings,
      waiting: roster.filter(({ competitor }) => !rated.has(competitor)),
      pValues: pValues(standings),
      bradleyTerry: this.bradleyTerry(),
      categories: [...new Set(categories)].map((category) => {
        const promptCount = categories.filter((each) => each === category).length;
        const table = glicko2.category(category);
        return { category, standings: table.standings({ stableRd, promptCount }) };
      }),
      ...(controlled && { controlled: controlled.results() }),
    };
  }

  private bradleyTerry(): Results['bradleyTerry'] {
    try {
      return { standings: rateBradleyTerry(this.count.pairs.results()) };
    } catch (error) {
      if (!(error instanceof NoFiniteRatings)) throw error;
      // It quotes ids, and the id of a name in another script is only a hash.
      const names = new Map(this.plan.competitors.map(({ id, name }) => [`"${id}"`, `"${name}"`]));
      const cause = error.message.replace(/"[^"]+"/g, (id) => names.get(id) ?? id);
      return { standings: [], cause };
    }
  }
}
