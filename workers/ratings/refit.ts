import { Loop } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { startThread } from '../../server/platform/thread.ts';
import {
  fightTallies,
  recordRevision,
  saveLeaderboard,
  storedLeaderboard,
} from '../../server/ratings/store.ts';
import { FIGHTS_TO_LEAVE_SAMPLE, isSettled } from '../../shared/ratings/fights.ts';
import { SECOND } from '../../shared/time.ts';
import type { FitApi } from '../../server/ratings/fit-thread.ts';

/** Keeps the leaderboard current. The fit has its own thread, since a hub may share this process. */
export function startRefitting(platform: Platform): Loop {
  const { database, settings, changes, lifetime } = platform;
  const prior = settings.RATING_PRIOR;
  const thread = startThread<FitApi>('server/ratings/fit-thread');
  lifetime.onEnd(() => thread.stop());
  // The first pass always fits, since the prior may have been changed for this start.
  let fittedOnce = false;

  const options = {
    name: 'ratings',
    everyMs: SECOND,
    topics: ['ballots', 'editions'],
    restMs: 400,
  };
  return new Loop(platform, options, async () => {
    // Read before the tallies, so that a pick in between leads to another pass.
    const revision = await recordRevision(database);
    const stored = await storedLeaderboard(database);
    if (fittedOnce && stored?.revision === revision) return;

    const crowd = await fightTallies(database, 'crowd');
    const settledCrowdFights = crowd.filter(({ picks }) => isSettled(picks)).length;
    const switched =
      stored?.body.source === 'crowd' || settledCrowdFights >= FIGHTS_TO_LEAVE_SAMPLE;
    const tallies = switched ? crowd : await fightTallies(database, 'sample');
    const standings = await thread.api.rateFights(tallies, prior);
    const source = switched ? 'crowd' : 'sample';
    await saveLeaderboard(database, revision, { source, prior, settledCrowdFights, standings });
    fittedOnce = true;
    changes.announce('ratings');
  });
}
