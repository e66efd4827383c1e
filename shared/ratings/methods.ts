import { NetworkCap } from '../ballots/network-cap.ts';
import { Refusal } from '../platform/errors.ts';
import { plainLine } from '../platform/text.ts';
import type { RatedBallot } from './ballot.ts';
import { FightTallies } from './fight-tallies.ts';
import { isSettled, rateFights, type FightStanding, type Prior } from './fights.ts';
import type { Glicko2Standing } from './glicko2-places.ts';
import { Glicko2Table, type Glicko2Options } from './glicko2.ts';
import { HeldBallots } from './held-ballots.ts';
import { competitorsIn, PairTally } from './pairs.ts';
import { rateReferenceField, type ReferenceFieldStanding } from './reference-field.ts';
import { Study, type Findings, type StudiedStanding, type StudyOptions } from './study.ts';

export interface StandingOf {
  fights: FightStanding;
  glicko2: Glicko2Standing;
  'bradley-terry': StudiedStanding;
  'reference-field': ReferenceFieldStanding;
}
export type Method = keyof StandingOf;
export const METHODS: Method[] = ['fights', 'glicko2', 'bradley-terry', 'reference-field'];

export interface RatingOptions extends Glicko2Options, StudyOptions {
  /** With 'tie', a `both_bad` counts as one. Otherwise it moves nothing. */
  bothBad?: 'tie' | 'ignore';
  /** For `fights`: 'light' unless given. */
  prior?: Prior;
  /** For `fights`: makes `low` and `high` by resampling, as the full prior always does. */
  resample?: boolean;
  /** For `reference-field`: everyone unless given. */
  field?: readonly string[];
}

/** Only `bradley-terry` has findings beyond its standings. */
export interface Rated<Standing> extends Partial<Omit<Findings, 'standings'>> {
  standings: Standing[];
  /** For `fights`: the picks on fights that have not settled. */
  unsettled?: number;
}

/** Takes ballots one at a time. Ask for its results once, after the last. */
interface Rater<Standing> {
  add(ballot: RatedBallot): void;
  /** For a ballot that is not rated, but uses up some of its network's say. */
  passOver?(ballot: RatedBallot): void;
  results(): Rated<Standing>;
  study?: Study;
}

/** Only the last ballot settles the cap, so ballots are held from the first network key on. */
function capped<Standing>(
  count: Pick<Study, 'add'>,
  results: () => Rated<Standing>,
): Rater<Standing> {
  const cap = new NetworkCap();
  const held = new HeldBallots(cap);
  return {
    add(ballot) {
      const say = cap.add(ballot);
      if (ballot.networkKey || held.length > 0) held.add(ballot, say);
      else count.add(ballot, cap.weightOf(say));
    },
    passOver: (ballot) => void cap.add(ballot),
    results() {
      cap.reweigh();
      held.handOver(0, held.length, count.add.bind(count));
      return results();
    },
  };
}

const RATERS: { [Name in Method]: (options: RatingOptions) => Rater<StandingOf[Name]> } = {
  fights({ prior, resample }) {
    const tallies = new FightTallies();
    return {
      add: (ballot) => tallies.add(ballot),
      results() {
        const fights = tallies.results();
        const open = fights.filter((fight) => !isSettled(fight));
        const unsettled = open.reduce((sum, { picks }) => sum + picks.a + picks.b, 0);
        return { standings: rateFights(fights, prior, { resample }), unsettled };
      },
    };
  },
  glicko2(options) {
    const table = new Glicko2Table(options);
    return capped(table, () => ({ standings: table.standings(options) }));
  },
  'bradley-terry'(options) {
    const study = new Study(options);
    return { ...capped(study, () => study.findings()), study };
  },
  'reference-field'({ field = [] }) {
    const tally = new PairTally();
    return capped(tally, () => {
      const pairs = tally.results();
      const known = new Set(competitorsIn(pairs));
      const stranger = field.find((name) => !known.has(name));
      if (stranger === undefined) return { standings: rateReferenceField(pairs, field) };
      throw new Refusal('invalid', `The field's "${plainLine(stranger)}" has no games.`);
    });
  },
};

export function createRater<Name extends Method>(
  method: Name,
  options: RatingOptions = {},
): Rater<StandingOf[Name]> {
  const rater = METHODS.includes(method) && RATERS[method](options);
  if (!rater) throw new Refusal('invalid', `The method must be one of ${METHODS.join(', ')}.`);
  if (options.bothBad !== 'tie') return rater;
  return {
    ...rater,
    add: (ballot) =>
      rater.add(ballot.choice === 'both_bad' ? { ...ballot, choice: 'tie' } : ballot),
  };
}
