import type { Ruling } from '../../shared/ballots/rulings.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { RulingRequest } from '../../shared/protocol/rulings.ts';
import { lockContest } from '../ballots/store.ts';
import { withLock, type Database, type Transaction } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import {
  appendRuling,
  contestById,
  contestOfFight,
  findBallots,
  isPulled,
  lastRulingNumber,
  ruleOnBallots,
  setVoided,
} from './store.ts';

async function subjectOf(database: Database, request: RulingRequest) {
  if ('fightId' in request) {
    const contestId = await contestOfFight(database, request.fightId);
    if (!contestId) throw new Refusal('unknown-fight', 'There is no such fight.');
    return { contestId, fightId: request.fightId, ballotIds: [], positions: [] };
  }
  const ballotIds = [...new Set(request.ballotIds)];
  const ballots = await findBallots(database, ballotIds, request.contestId);
  const found = new Set(ballots.map(({ ballotId }) => ballotId));
  const missing = ballotIds.find((id) => !found.has(id));
  const [contestId, ...others] = new Set(ballots.map((ballot) => ballot.contestId));
  if (missing || !contestId) throw new Refusal('not-found', `No ballot has the id ${missing}.`);
  if (others.length > 0) {
    throw new Refusal(
      'invalid',
      'These ballots are from several editions or seasons. Rule on each.',
    );
  }
  return {
    contestId,
    fightId: null,
    ballotIds,
    positions: ballots.map(({ position }) => position),
  };
}

/**
 * Appends a ruling and applies it. `alongside` runs in the same transaction, before the contest's
 * lock is taken, for a change that must stand or fall with the ruling.
 */
export async function makeRuling(
  { database, clock, changes }: Platform,
  request: RulingRequest,
  author: string,
  alongside?: (transaction: Transaction) => Promise<unknown>,
): Promise<Ruling> {
  const { kind, reason } = request;
  // Ballots never change, so the search is over before picks are made to wait for the lock.
  const { positions, ...subject } = await subjectOf(database, request);
  const contest = await contestById(database, subject.contestId);

  const ruling = await withLock(database, 'rulings', async (transaction) => {
    await alongside?.(transaction);
    const { status } = await lockContest(transaction, contest);
    if (contest.kind === 'season' && status === 'closed') {
      throw new Refusal('conflict', 'This season is closed, and its results are frozen.');
    }
    if (kind === 'reinstate' && (await isPulled(transaction, subject.fightId))) {
      throw new Refusal('conflict', 'This fight was pulled. Put it back instead.');
    }
    const number = (await lastRulingNumber(transaction)) + 1;
    const madeAt = new Date(clock.now()).toISOString();
    const made = { number, kind, ...subject, author, reason, madeAt };
    await appendRuling(transaction, contest, made);
    if (made.fightId) await setVoided(transaction, made.fightId, kind === 'void');
    else await ruleOnBallots(transaction, contest.id, kind, positions);
    return made;
  });
  changes.announce('rulings');
  changes.announce('ballots');
  return ruling;
}
