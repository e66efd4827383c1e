// Holds every fight's tally, so that a refit costs the event loop only the editions that changed.
import { threadOf } from '../../../server/platform/thread.ts';
import {
  rateClosedKinds,
  type RatedEdition,
} from '../../../shared/duels/leaderboard/comparison.ts';
import { rateKinds } from '../../../shared/duels/leaderboard/kinds.ts';
import type { Leaderboard, Source } from '../../../shared/duels/leaderboard/protocol.ts';
import { DEFAULT_KIND } from '../../../shared/outputs/kinds.ts';
import { FIGHTS_TO_LEAVE_SAMPLE, isSettled, type Prior } from '../../../shared/ratings/fights.ts';

interface HeldEdition extends RatedEdition {
  id: string;
  liveOrder: number;
  source: Source;
  closed: boolean;
}

const editions = new Map<string, HeldEdition>();
let latest: Leaderboard | undefined;

function editionsFrom(source: Source): HeldEdition[] {
  return [...editions.values()]
    .filter((edition) => edition.source === source)
    .sort((one, other) => one.liveOrder - other.liveOrder);
}

const fightsFrom = (source: Source) => editionsFrom(source).flatMap(({ fights }) => fights);

const api = {
  hold(changed: HeldEdition[]): void {
    for (const edition of changed) editions.set(edition.id, edition);
  },

  /** Once it has left the sample editions, the leaderboard never goes back. */
  leaderboard(prior: Prior, shown: Source, { freshBars }: { freshBars: boolean }): Leaderboard {
    const settledCrowdFights = fightsFrom('crowd').filter(isSettled).length;
    const source = settledCrowdFights >= FIGHTS_TO_LEAVE_SAMPLE ? 'crowd' : shown;
    // Only the default kind has samples, so every other kind shows its real fights at once.
    const others =
      source === 'sample' ? fightsFrom('crowd').filter(({ kind }) => kind !== DEFAULT_KIND) : [];
    const barsFrom = freshBars || latest?.source !== source ? undefined : latest;
    latest = {
      source,
      prior,
      settledCrowdFights,
      ...rateKinds([...fightsFrom(source), ...others], prior, { barsFrom }),
    };
    return latest;
  },

  /** Returns JSON text, since that is how a fit is stored. */
  closedRatings(prior: Prior, source: Source): string {
    const closed = editionsFrom(source).filter((edition) => edition.closed);
    return JSON.stringify(rateClosedKinds(closed, prior));
  },
};

export type RecordApi = typeof api;
export default threadOf(api);
