import { FirstBallotRule } from '../../shared/ballots/counting.ts';
import type { Tally } from '../../shared/ballots/split.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { isUniqueViolation, type Database } from '../platform/database/database.ts';
import { quietly } from '../platform/database/writes.ts';
import type { Platform } from '../platform/platform.ts';
import { lockContest, type Contest } from './contest.ts';
import { readPrecedents, type Precedents } from './precedents.ts';
import { appendBallots, NO_PICKS, type NewBallot } from './store.ts';
import type { Ballot } from './tables.ts';
import type { Reasons } from './verdict.ts';
import type { Voter } from './voter-keys.ts';
import { storedBrowserKey } from './voter-store.ts';

const MAX_ELAPSED_MS = 2 ** 31 - 1;

export interface Cast extends Pick<
  Ballot,
  'ballotId' | 'pickHash' | 'fightId' | 'choice' | 'flipped' | 'via'
> {
  /** Null if the fight is known to be closed. */
  voter: Voter | null;
  castAt: number;
  /** When the voter connected or last picked, whichever is later. Over HTTP it is 0. */
  idleSince: number;
}

export interface Stored extends Reasons {
  /** The tally of the ballot's fight, in a kind of contest that keeps tallies. */
  picks: Tally;
}

type Outcome = Stored | Refusal;

/** The contest opened, locked or closed after the batch was judged. Nothing was stored. */
class ContestChanged extends Error {}

export const unknownFight = () => new Refusal('unknown-fight', 'There is no such fight.');

export const notRevealed = () => new Refusal('not-revealed', 'This fight has not been revealed.');

export const pickIdUsed = () =>
  new Refusal('conflict', 'This pickId was already used for another fight or choice.');

/**
 * The first try holds the contest's lock for one statement only, so a busy hub never keeps the
 * others waiting. If it loses a race it has stored nothing, and is judged again under the lock.
 */
export async function commitBatch(
  platform: Platform,
  contest: Contest,
  casts: Cast[],
): Promise<Outcome[]> {
  const database = quietly(platform.database);
  const retryUnderLock = (error: unknown) => {
    if (!(error instanceof ContestChanged) && !isUniqueViolation(error)) throw error;
    return database.transaction().execute(async (transaction) => {
      await lockContest(transaction, contest);
      return storeBatch(transaction, contest, casts);
    });
  };
  // Twice, since one pick id can still race itself under two contests' locks.
  return storeBatch(database, contest, casts)
    .catch(retryUnderLock)
    .catch(retryUnderLock)
    .finally(() => platform.changes.announce('ballots'));
}

/**
 * Judges and stores one contest's picks, with one read and one write. Should another hub store
 * the same pick or a voter's first ballot in between, a unique index fails the whole write.
 */
async function storeBatch(database: Database, contest: Contest, casts: Cast[]): Promise<Outcome[]> {
  const picks = casts.map(({ pickHash, fightId, voter }) => ({
    pickHash,
    fightId,
    voterKey: voter?.voterKey ?? null,
  }));
  const precedents = await readPrecedents(database, contest, picks);
  const { stamp, liveAt, pulledFights } = precedents;
  if (!liveAt) return casts.map(notRevealed);

  const { added, voters, stored } = judge(contest, casts, precedents, liveAt.getTime());
  const isStored = await appendBallots(database, contest, added, { voters, ifStamp: stamp });
  if (!isStored) throw new ContestChanged();

  return casts.map(({ pickHash, ballotId, fightId }) => {
    if (pulledFights.includes(fightId)) return unknownFight();
    const ballot = stored.get(pickHash);
    // The ballot id covers the fight and the choice, so equal ids mean the very same pick.
    if (ballot?.ballotId !== ballotId) return pickIdUsed();
    return { first: ballot.first, present: ballot.present, picks: NO_PICKS };
  });
}

/** The ballots that these picks add to the record, and the voters whose tags go with them. */
function judge({ kind }: Contest, casts: Cast[], precedents: Precedents, liveAt: number) {
  const blocked = new Set(precedents.blockedTags);
  const stored = new Map(precedents.ballots.map((ballot) => [ballot.pickHash, ballot]));
  const rule = new FirstBallotRule();
  for (const { fightId, voterKey } of precedents.firstBallots) rule.judge(fightId, voterKey);

  const added: NewBallot[] = [];
  const voters = new Map<string, Voter>();
  for (const cast of casts) {
    const { ballotId, pickHash, fightId, choice, flipped, via } = cast;
    if (stored.has(pickHash) || precedents.pulledFights.includes(fightId)) continue;
    const isClosed = precedents.status === 'closed';
    const isLate = !isClosed && cast.castAt >= (precedents.locks?.[fightId] ?? Infinity);
    const voter = isClosed || isLate ? null : cast.voter;
    const isBlocked = voter !== null && blocked.has(voter.addressTag);
    const voterKey = voter && !isBlocked ? voter.voterKey : null;
    const barred = isLate ? ('locked' as const) : isBlocked ? ('blocked' as const) : null;
    const elapsed = cast.castAt - Math.max(liveAt, cast.idleSince);
    const ballot = {
      ballotId,
      pickHash,
      fightId,
      choice,
      flipped,
      via,
      voterKey,
      browserKey: voter && !isBlocked ? storedBrowserKey(voter) : null,
      networkKey: voter && !isBlocked && kind.weighsNetworks ? voter.networkTag : null,
      reason: barred ?? rule.judge(fightId, voterKey),
      wasVoid: precedents.voidFights.includes(fightId),
      castAt: new Date(cast.castAt),
      elapsedMs: voter && Math.round(Math.min(Math.max(elapsed, 0), MAX_ELAPSED_MS)),
    };
    added.push(ballot);
    const reason = ballot.reason ?? (ballot.wasVoid ? 'void' : null);
    stored.set(pickHash, { pickHash, ballotId, first: reason, present: reason });
    if (voter) voters.set(voter.browserKey, voter);
  }
  return { added, voters: [...voters.values()], stored };
}
