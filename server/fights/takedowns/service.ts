// Taking an output down, and putting it back. Whatever serves an output asks the one table of
// takedowns, so a takedown covers reruns and borrowed copies too, and needs no open contest.
import { LRUCache } from 'lru-cache';
import type { TakedownAnswer } from '../../../shared/fights/takedowns.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type { Contest } from '../../ballots/contest.ts';
import { whileRuling } from '../../ballots/rulings/service.ts';
import { ownVoidOf } from '../../ballots/rulings/store.ts';
import type { Topic } from '../../platform/changes.ts';
import type { Database, Transaction } from '../../platform/database/database.ts';
import type { Platform } from '../../platform/platform.ts';
import {
  dropTakedown,
  findExhibit,
  hashesTakenDown,
  idsTakenDown,
  saveTakedown,
  takedownStamp,
  type FoundExhibit,
  type Exhibits,
} from './store.ts';

/** An exhibit that has just gone, or just come back. */
export interface Change {
  platform: Platform;
  transaction: Transaction;
  id: string;
  isDown: boolean;
  /** Voids a fight, or reinstates it if the exhibit is back, with the moderator's words as the reason. */
  rule: (contest: Contest, fightId: string) => Promise<void>;
}

/** What a kind of contest tells the takedowns. */
export interface Exhibitor {
  exhibits: Exhibits;
  /** Brings the contest in line with a change. A `Refusal` from it undoes the whole takedown. */
  follow?(change: Change): Promise<void>;
  /** Announced once `follow` has committed. */
  topic?: Topic;
}

interface Decision {
  id: string;
  /** Public, like every ruling's reason. */
  reason: string;
  author: string;
}

export const exhibitsOf = (exhibitors: Exhibitor[]) => exhibitors.map(({ exhibits }) => exhibits);

async function decide(
  platform: Platform,
  exhibitors: Exhibitor[],
  { id, reason, author }: Decision,
  store: (transaction: Transaction, exhibit: FoundExhibit) => Promise<void>,
): Promise<TakedownAnswer> {
  const answer: TakedownAnswer = { ids: [], rulings: [] };
  const topics = new Set<Topic>(['takedowns']);
  await whileRuling(platform, author, async (transaction, enter) => {
    const exhibit = await findExhibit(transaction, exhibitsOf(exhibitors), id);
    if (!exhibit) throw new Refusal('not-found', 'No fight, round, output or program has that id.');
    const before = new Map<Exhibitor, Set<string>>();
    for (const each of exhibitors) before.set(each, await idsTakenDown(transaction, each.exhibits));
    await store(transaction, exhibit);

    for (const [exhibitor, earlier] of before) {
      const now = await idsTakenDown(transaction, exhibitor.exhibits);
      for (const changed of [...now, ...earlier]) {
        const isDown = now.has(changed);
        if (isDown === earlier.has(changed)) continue;
        const rule: Change['rule'] = async (contest, fightId) => {
          const kind = isDown ? 'void' : 'reinstate';
          // A fight that was also voided for another cause, such as stuffing, comes back void.
          const standing = isDown ? undefined : await ownVoidOf(transaction, fightId);
          answer.rulings.push(
            standing ?? (await enter(contest, { kind, reason, fightId, ballots: [] })),
          );
        };
        await exhibitor.follow?.({ platform, transaction, id: changed, isDown, rule });
        answer.ids.push(changed);
        if (exhibitor.topic) topics.add(exhibitor.topic);
      }
    }
  });
  for (const topic of topics) platform.changes.announce(topic);
  return answer;
}

export function takeDown(platform: Platform, exhibitors: Exhibitor[], decision: Decision) {
  const { reason: note, author } = decision;
  return decide(platform, exhibitors, decision, async (transaction, { subject: id }) => {
    const madeAt = new Date(platform.clock.now());
    if (await saveTakedown(transaction, { id, note, author, madeAt })) return;
    throw new Refusal('conflict', 'This has been taken down already.');
  });
}

export function putBack(platform: Platform, exhibitors: Exhibitor[], decision: Decision) {
  return decide(platform, exhibitors, decision, async (transaction, { subject, takedownId }) => {
    if (await dropTakedown(transaction, subject)) return;
    throw new Refusal(
      'conflict',
      takedownId
        ? `This is a copy of fight ${takedownId}, which was taken down. Put that fight back.`
        : 'This has not been taken down.',
    );
  });
}

/** Returns a function that says whether a file must not be served by its hash. */
export function withheldHashes(database: Database, exhibitors: Exhibitor[]) {
  // The set is short-lived, since contests gain files without any takedown changing.
  const byStamp = new LRUCache<string, Set<string>>({
    max: 1,
    ttl: 5 * SECOND,
    ignoreFetchAbort: true,
    fetchMethod: () => hashesTakenDown(database, exhibitsOf(exhibitors)),
  });
  return async (hash: string) => {
    const stamp = await takedownStamp(database);
    return stamp !== null && (await byStamp.forceFetch(stamp)).has(hash);
  };
}
