import { FirstBallotRule, type UncountedReason } from '../../shared/ballots/counting.ts';
import type { BySide } from '../../shared/editions/sides.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Transaction } from '../platform/database/database.ts';
import { blockedTags, saveTags } from '../voters/store.ts';
import type { Voter } from '../voters/voter-keys.ts';
import {
  appendBallots,
  ballotsByPickHash,
  firstBallotsOf,
  lockContest,
  NO_PICKS,
  talliesOf,
} from './store.ts';
import type { Ballot, Contest } from './tables.ts';

const MAX_ELAPSED_MS = 2 ** 31 - 1;

export interface Cast extends Pick<
  Ballot,
  'ballotId' | 'pickHash' | 'fightId' | 'choice' | 'flipped' | 'via'
> {
  /** Null if the fight is known to be closed. */
  voter: Voter | null;
  castAt: number;
  /** The later of the connection and its last pick; 0 without a connection. */
  idleSince: number;
}

export interface Verdict {
  reason: UncountedReason | null;
  picks: BySide<number>;
}

export const notRevealed = () => new Refusal('not-revealed', 'This fight has not been revealed.');

const conflict = () =>
  new Refusal('conflict', 'This pickId was already used for another fight or choice.');

/** Judges and stores one contest's picks under its lock. Gives one outcome per pick, in order. */
export async function storeBatch(
  transaction: Transaction,
  contest: Contest,
  casts: Cast[],
): Promise<(Verdict | Refusal)[]> {
  const { status, liveAt, lastPosition } = await lockContest(transaction, contest);
  if (!liveAt) return casts.map(notRevealed);
  const voterOf = (cast: Cast) => (status === 'closed' ? null : cast.voter);
  const blocked = await blockedTags(transaction);

  const pickHashes = casts.map(({ pickHash }) => pickHash);
  const earlier = await ballotsByPickHash(transaction, pickHashes);
  const stored = new Map(earlier.map((ballot) => [ballot.pickHash, ballot]));
  const rule = new FirstBallotRule();
  const voterKeys = casts.flatMap((cast) => voterOf(cast)?.voterKey ?? []);
  for (const { fightId, voterKey } of await firstBallotsOf(transaction, voterKeys)) {
    rule.judge(fightId, voterKey);
  }

  const added: Ballot[] = [];
  const voters: Voter[] = [];
  for (const cast of casts) {
    if (stored.has(cast.pickHash)) continue;
    const voter = voterOf(cast);
    const isBlocked = voter !== null && blocked.has(voter.addressTag);
    const voterKey = voter && !isBlocked ? voter.voterKey : null;
    const elapsed = cast.castAt - Math.max(liveAt.getTime(), cast.idleSince);
    const ballot = {
      ...cast,
      contestId: contest.id,
      position: lastPosition + added.length + 1,
      voterKey,
      reason: isBlocked ? ('blocked' as const) : rule.judge(cast.fightId, voterKey),
      castAt: new Date(cast.castAt),
      elapsedMs: voter && Math.round(Math.min(Math.max(elapsed, 0), MAX_ELAPSED_MS)),
    };
    added.push(ballot);
    stored.set(ballot.pickHash, ballot);
    if (voter) voters.push(voter);
  }
  await appendBallots(transaction, contest, added);
  await saveTags(transaction, voters);

  const tallies = await talliesOf(transaction, [...new Set(casts.map(({ fightId }) => fightId))]);
  return casts.map(({ pickHash, ballotId, fightId }) => {
    const ballot = stored.get(pickHash);
    // The ballot id covers the fight and the choice, so equal ids mean the very same pick.
    if (ballot?.ballotId !== ballotId) return conflict();
    return { reason: ballot.reason, picks: tallies.get(fightId) ?? NO_PICKS };
  });
}
