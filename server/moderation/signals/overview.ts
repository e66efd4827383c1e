import type { Signal, Watch } from '../../../shared/moderation/signals/protocol.ts';
import { standingVouches } from '../../ballots/rulings/store.ts';
import type { Database } from '../../platform/database/database.ts';
import { blocksInForce } from './block-store.ts';
import { standingSplits } from './split-store.ts';
import { readSignals } from './store.ts';
import {
  lopsidedPrompts,
  promptsOfFights,
  storedExamination,
  watchedContests,
  type WatchedContest,
} from './watch-store.ts';

async function signalsIn(
  database: Database,
  contest: Pick<WatchedContest, 'kind' | 'id'>,
): Promise<Signal[]> {
  const signals = await readSignals(database, contest.id);
  if (signals.length === 0) return signals;
  const splits = await standingSplits(database, contest);
  return signals.map((signal) => ({ ...signal, splits: splits.get(signal.id) ?? signal.splits }));
}

export async function openSignals(database: Database): Promise<Signal[]> {
  const signals: Signal[] = [];
  for (const contest of await watchedContests(database)) {
    signals.push(...(await signalsIn(database, contest)));
  }
  return signals
    .filter(({ status }) => status === 'open')
    .sort((first, second) => second.ballots - first.ballots);
}

/** All that a moderator needs to tell whether the voting is clean. It names no model of a duel. */
export async function overview(database: Database, now: number): Promise<Watch> {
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
      fights: await promptsOfFights(database, { id, kind }),
      ...(await storedExamination(database, id)),
      signals: await signalsIn(database, { id, kind }),
      vouches: await standingVouches(database, id),
    });
  }
  return {
    contests,
    blocks: await blocksInForce(database, now),
    prompts: await lopsidedPrompts(database),
  };
}
