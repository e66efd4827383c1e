import { Refusal } from '../../shared/platform/errors.ts';
import { isSameName } from '../../shared/platform/names.ts';
import { plainLine } from '../../shared/platform/text.ts';
import {
  createRater,
  type Method,
  type Rated,
  type RatingOptions,
  type StandingOf,
} from '../../shared/ratings/methods.ts';
import { remembered } from './ballot-cells.ts';
import { readBallots } from './ballot-file.ts';
import type { BallotFileSummary, BallotSource, FileOptions } from './reading.ts';

/** `fights` gives every pair a pseudo-fight, so its work grows with the square of this. */
const MAX_COMPETITORS = { fights: 2000, others: 20_000 };

export interface RateFileOptions extends RatingOptions, FileOptions {
  /** Rates only the rows with this in their `category` column. */
  category?: string;
}

/** How many rows moved no rating, by cause. */
export interface LeftOut {
  uncounted: number;
  badRows: number;
  otherCategories: number;
  /** These three are among the `ballots`. Only `fights` passes over ties and unsettled fights. */
  bothBad: number;
  ties: number;
  unsettled: number;
  /** Ballots that did count, with their outputs taken as equal in a control that they lack. */
  unmeasured: number;
}

export interface RatedFile<Standing> extends BallotFileSummary, Omit<Rated<Standing>, 'unsettled'> {
  leftOut: LeftOut;
}

/** Also gives the sums behind `bradley-terry`, for a report to ask more of. */
export async function studyFile<Name extends Method>(
  source: BallotSource,
  method: Name,
  { category, ...options }: RateFileOptions,
) {
  const rater = createRater(method, options);
  const isInCategory = remembered((own) => isSameName(own, category ?? ''));
  const choices = { a: 0, b: 0, tie: 0, both_bad: 0 };
  let [ballots, unmeasured] = [0, 0];
  const weighedBy = { network: false, browser: false };
  const summary = await readBallots(
    source,
    (ballot) => {
      if (category !== undefined && !isInCategory(ballot.category)) return rater.passOver?.(ballot);
      const choice =
        ballot.choice === 'both_bad' && options.bothBad === 'tie' ? 'tie' : ballot.choice;
      ballots++;
      choices[choice]++;
      if (ballot.measures && choice !== 'both_bad') {
        unmeasured += Number(Object.values(ballot.measures).includes(undefined));
      }
      if (ballot.networkKey) weighedBy.network = true;
      else if (ballot.browserKey) weighedBy.browser = true;
      rater.add(ballot);
    },
    {
      ...options,
      fightId: method === 'fights',
      promptId: method === 'glicko2',
      clusters: method === 'bradley-terry',
      category: category !== undefined,
      maxCompetitors: method === 'fights' ? MAX_COMPETITORS.fights : MAX_COMPETITORS.others,
    },
  );
  if (category !== undefined && ballots === 0) {
    throw new Refusal('invalid', `no counted ballot is in the category "${plainLine(category)}".`);
  }
  const { unsettled = 0, ...rated } = rater.results();
  const missing = options.clusters?.find((by) => !rater.study?.tally.clustering(by));
  if (missing && ballots > 0 && rater.study) {
    const advice = `Use --column ${missing}=NAME to say which column does`;
    throw new Refusal('invalid', `no ballot names a ${missing} to cluster by. ${advice}.`);
  }
  const leftOut: LeftOut = {
    uncounted: summary.uncounted,
    badRows: summary.badRows,
    otherCategories: summary.ballots - ballots,
    bothBad: choices.both_bad,
    ties: method === 'fights' ? choices.tie : 0,
    unsettled,
    unmeasured,
  };
  return { result: { ...summary, ballots, leftOut, ...rated }, study: rater.study, weighedBy };
}

/** Rates a file of ballots as it streams by. */
export async function rateFile<Name extends Method>(
  source: BallotSource,
  method: Name,
  options: RateFileOptions = {},
): Promise<RatedFile<StandingOf[Name]>> {
  return (await studyFile(source, method, options)).result;
}
