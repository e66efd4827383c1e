import type { Activity, Timeline } from '../protocol/signals.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../time.ts';
import { countBy, type WatchedBallot } from './votes.ts';

const MOST_STEPS = 60;
const STEPS_MS = [5 * SECOND, 15 * SECOND, MINUTE, 5 * MINUTE, 15 * MINUTE, HOUR, 6 * HOUR];

const largest = (values: Iterable<number>) =>
  [...values].reduce((most, value) => Math.max(most, value), 0);

function timelineOf(
  ballots: WatchedBallot[],
  flagged: Set<WatchedBallot>,
  start: number,
): Timeline {
  const spanMs = largest(ballots.map(({ castAt }) => castAt - start));
  const stepMs =
    STEPS_MS.find((step) => spanMs < step * MOST_STEPS) ??
    Math.ceil((spanMs + 1) / (DAY * MOST_STEPS)) * DAY;
  const steps = Array.from({ length: Math.floor(spanMs / stepMs) + 1 }, () => ({
    a: 0,
    b: 0,
    flaggedA: 0,
    flaggedB: 0,
  }));
  for (const ballot of ballots) {
    // Hubs' clocks differ a little, so a ballot can seem to come before the reveal.
    const step = steps[Math.max(0, Math.floor((ballot.castAt - start) / stepMs))];
    if (!step || (ballot.choice !== 'a' && ballot.choice !== 'b')) continue;
    step[ballot.choice]++;
    if (flagged.has(ballot)) step[ballot.choice === 'a' ? 'flaggedA' : 'flaggedB']++;
  }
  return { startAt: new Date(start).toISOString(), stepMs, steps };
}

/** What a moderator sees of some voting whether or not it raises a signal. */
export function activityOf(
  ballots: readonly WatchedBallot[],
  flagged: Set<WatchedBallot>,
  start: number,
): Omit<Activity, 'fightId'> {
  const counted = ballots.filter(({ first }) => first);
  const byAddress = countBy(counted, ({ addressTag }) => addressTag);
  const repeats = countBy(ballots, ({ first, voterKey }) => (first ? null : voterKey));
  return {
    ballots: counted.length,
    addresses: byAddress.size,
    largestAddress: largest(byAddress.values()),
    repeats: {
      ballots: ballots.length - counted.length,
      keys: repeats.size,
      mostByOneKey: largest(repeats.values()),
    },
    timeline: timelineOf(counted, flagged, start),
  };
}
