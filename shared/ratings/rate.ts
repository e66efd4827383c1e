import { CHOICES } from '../ballots/choices.ts';
import { Refusal } from '../platform/errors.ts';
import type { RatedBallot } from './ballot.ts';
import { createRater, type Method, type RatingOptions, type StandingOf } from './methods.ts';

/** Standings, best first, from counted ballots in the order in which they were cast. */
export function rate<Name extends Method>(
  ballots: Iterable<RatedBallot>,
  method: Name,
  options?: RatingOptions,
): StandingOf[Name][] {
  const rater = createRater(method, options);
  for (const ballot of ballots) rater.add(checked(ballot));
  return rater.results().standings;
}

/** Callers in plain JavaScript have no types to catch a choice such as "model_a". */
function checked(ballot: RatedBallot): RatedBallot {
  const { a, b, choice } = ballot;
  if (a && b && a !== b && CHOICES.includes(choice)) return ballot;
  const needs = `two different competitors, a and b, and a choice of ${CHOICES.join(', ')}`;
  throw new Refusal('invalid', `A ballot needs ${needs}: ${JSON.stringify(ballot)}`);
}
