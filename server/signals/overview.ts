import type { Signal, Watch } from '../../shared/protocol/signals.ts';
import type { Database } from '../platform/database/database.ts';
import { readSignals } from './store.ts';
import {
  lopsidedPrompts,
  promptsOfFights,
  storedActivity,
  watchedContests,
} from './watch-store.ts';

export async function openSignals(database: Database): Promise<Signal[]> {
  const contestIds = (await watchedContests(database)).map(({ id }) => id);
  return (await readSignals(database, contestIds)).filter(({ status }) => status === 'open');
}

/** All that a moderator needs to tell whether the voting is clean. It names no model of a duel. */
export async function overview(database: Database): Promise<Watch> {
  const contests: Watch['contests'] = [];
  for (const { id, kind, status, sample, lastPosition, examined } of await watchedContests(
    database,
  )) {
    contests.push({
      id,
      kind,
      status,
      sample,
      unexamined: lastPosition - examined,
      fights: await promptsOfFights(database, id),
      activity: await storedActivity(database, id),
      signals: await readSignals(database, [id]),
    });
  }
  return { contests, prompts: await lopsidedPrompts(database) };
}
