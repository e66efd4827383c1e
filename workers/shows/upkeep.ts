// What happens in a show without anyone asking: a rehearsal's crowd votes, and codes and nicknames run out.
import { appendBallots, simulatedBallot } from '../../server/ballots/store.ts';
import type { Transaction } from '../../server/platform/database/database.ts';
import { Loop, type Alarm } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { contestOf } from '../../server/shows/contest.ts';
import { currentRound, phaseOf } from '../../server/shows/phases.ts';
import { letIn } from '../../server/shows/player-store.ts';
import { eraseNicknames } from '../../server/shows/profiles.ts';
import { endRun, holdShow } from '../../server/shows/runs.ts';
import type { ShowState } from '../../server/shows/store.ts';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { mulberry32 } from '../../shared/platform/random.ts';
import { SECOND } from '../../shared/platform/time.ts';

export const SIMULATED_VOTERS = 40;
/** How many simulated voters arrive, or pick, in one pass. */
const AT_A_TIME = 8;

const simulatedKeys = (showId: string) =>
  Array.from({ length: SIMULATED_VOTERS }, (_, at) => sha256Hex(`${showId} ${at}`).slice(0, 32));

async function simulate(transaction: Transaction, state: ShowState, now: number) {
  const { show } = state;
  const round = currentRound(state);
  const isVoting = round && phaseOf(state, now) === 'voting';
  const done = isVoting
    ? transaction
        .selectFrom('ballots')
        .where('fightId', '=', round.id)
        .where('reason', 'is', null)
        .select('voterKey')
    : transaction.selectFrom('showPlayers').where('showId', '=', show.id).select('voterKey');
  const past = new Set((await done.execute()).map(({ voterKey }) => voterKey));
  const keys = simulatedKeys(show.id)
    .filter((key) => !past.has(key))
    .slice(0, AT_A_TIME);
  if (keys.length === 0) return;
  await letIn(
    transaction,
    keys.map((voterKey) => ({ showId: show.id, voterKey, guestKey: null })),
    now,
  );
  if (!isVoting) return;
  // From the nonce, which is secret until the bundle, so that the result is still a surprise.
  const leaning = 0.2 + 0.6 * mulberry32(parseInt(round.nonce.slice(0, 8), 16))();
  const ballots = keys.map((voterKey) => {
    const choice = Math.random() < leaning ? 'a' : 'b';
    const pick = { fightId: round.id, choice, flipped: false, castAt: new Date(now) } as const;
    return { ...simulatedBallot(pick), voterKey, networkKey: null };
  });
  await appendBallots(transaction, contestOf(show), ballots);
}

async function keepUp({ database, clock, changes }: Platform, alarm: Alarm): Promise<void> {
  const shows = await database
    .selectFrom('shows')
    .select(['series', 'endsAt', 'rehearsal', 'status'])
    .where('code', 'is not', null)
    .execute();
  for (const { endsAt } of shows) alarm.at(endsAt.getTime());
  const due = shows.filter(
    ({ endsAt, rehearsal, status }) =>
      endsAt.getTime() <= clock.now() || (rehearsal && status === 'live'),
  );
  if (due.length > 0) alarm.stayAwake();
  for (const { series } of due) {
    const ended = await database.transaction().execute(async (transaction) => {
      const [state, now] = [await holdShow(transaction, series), clock.now()];
      const { endsAt, rehearsal, status } = state.show;
      if (endsAt.getTime() <= now) return endRun(transaction, state, now).then(() => true);
      if (rehearsal && status === 'live') await simulate(transaction, state, now);
      return false;
    });
    if (ended) changes.announce('shows');
  }
  await eraseNicknames(database, clock.now());
}

export const startShowUpkeep = (platform: Platform) =>
  new Loop(platform, { name: 'show upkeep', everyMs: SECOND, sleeps: true }, (alarm) =>
    keepUp(platform, alarm),
  );
