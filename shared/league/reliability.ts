import { isActive, type Attempt, type MatchOutcome } from './records.ts';

export const QUARANTINE_TIMEOUTS = 3;
export const QUARANTINE_SHARE = 0.2;

/** A timeout is held against the program whose move it was, never against its opponent. */
export function timeoutsOf(program: string, matches: MatchOutcome[]) {
  let [played, timeouts] = [0, 0];
  for (const { first, second, reason, offender } of matches) {
    if (reason === 'host-fault' || (first !== program && second !== program)) continue;
    played++;
    if (reason === 'timeout' && (offender === 0 ? first : second) === program) timeouts++;
  }
  return { played, timeouts };
}

/** Why a program must now go into quarantine, if it must. */
export function unreliability(attempt: Attempt, matches: MatchOutcome[]): string | null {
  if (!isActive(attempt)) return null;
  const since = matches.filter(({ id }) => id > attempt.forgivenThrough);
  const { played, timeouts } = timeoutsOf(attempt.id, since);
  const unreliable = timeouts >= QUARANTINE_TIMEOUTS && timeouts / played >= QUARANTINE_SHARE;
  return unreliable ? `It timed out in ${timeouts} of ${played} matches.` : null;
}
