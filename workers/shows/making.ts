// Has roster models answer a show's prompts, as they would on the daily card.
import { figuresOf } from '../../server/fights/figures.ts';
import { buildLimitsOf } from '../../server/fights/settings.ts';
import { settledCalls } from '../../server/models/bills.ts';
import { callsOf, type StoredCall } from '../../server/models/call-store.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { Loop, type Alarm } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { modelsIn, obstacleTo, unanswered } from '../../server/shows/rounds.ts';
import { holdShow } from '../../server/shows/runs.ts';
import { sealPair } from '../../server/shows/sealing.ts';
import {
  findRun,
  roundsOf,
  roundsToMake,
  updateRound,
  updateShow,
} from '../../server/shows/store.ts';
import type { Entry, Round } from '../../server/shows/tables.ts';
import type { Side } from '../../shared/ballots/choices.ts';
import { ATTEMPTS_PER_MODEL } from '../../shared/fights/making/limits.ts';
import { nameMasker } from '../../shared/outputs/masking.ts';
import { MINUTE, SECOND } from '../../shared/platform/time.ts';
import { callingWay, makeOutput, notesOn, storeOutput, type MakingWork } from '../fights/making.ts';

export const SHOW_SUBJECT = 'show:';
const ROUNDS_AT_ONCE = 12;
/**
 * A provider that keeps failing is left for a minute, then two, then four: 17 hours in all. The
 * retries are limited, since a call that breaks off can still be billed.
 */
export const RETRIES_UNASKED = 10;
const OUTAGES: StoredCall['outcome'][] = ['transient', 'stalled', 'busy'];

/** Why a side has no answer, with a sentence for the host. An `obstacle`, such as a cap, stops a call. */
interface Setback {
  cause: 'model' | 'provider' | 'obstacle';
  message?: string;
}

async function answer(work: MakingWork, round: Round, model: string): Promise<Entry | Setback> {
  const { platform, signal } = work;
  const { database, settings } = platform;
  const { origin, prompt, kind, retries } = round;
  const isWanted = async () => (await roundsToMake(database)).some(({ id }) => id === round.id);
  const order = {
    model,
    kind,
    prompt,
    limits: buildLimitsOf(settings),
    // An audience is waiting, so its calls do not queue behind the daily card's.
    mayCall: async () => (await isWanted()) && !(await obstacleTo(work, model)),
  };
  let builtBy = await callingWay(database, model);
  for (let attempt = 1; ; attempt++) {
    const subject = `${SHOW_SUBJECT}${origin}:${model}:${retries * ATTEMPTS_PER_MODEL + attempt}`;
    const made = await makeOutput(work, { ...order, subject, builtBy });
    if (!made) return { cause: 'obstacle', message: await obstacleTo(work, model) };
    const models = modelsIn(await roundsOf(database, round.showId));
    const end = 'failure' in made ? made : await storeOutput(work, kind, made, models);
    if ('file' in end) {
      const { timeMs, tokens, costUsd } = figuresOf(await settledCalls(platform, subject, signal));
      return { model, timeMs, tokens, costUsd, ...notesOn(end), file: end.file };
    }
    // The round may yet be played, and its host is as blind as the audience.
    const failure = nameMasker(modelsIn([round]))(end.failure);
    if (OUTAGES.includes((await callsOf(database, subject)).at(-1)?.outcome ?? null))
      return { cause: 'provider', message: `A provider is failing. ${failure}` };
    if (attempt === ATTEMPTS_PER_MODEL)
      return { cause: 'model', message: `Two tries gave nothing to show. ${failure}` };
    builtBy = await callingWay(database, model, end);
  }
}

/** The gravest setback decides what becomes of the round. */
function changeAfter(setbacks: Setback[], { retries }: Round, now: number) {
  const [byModel, byProvider, obstacle] = (['model', 'provider', 'obstacle'] as const).map(
    (cause) => setbacks.find((setback) => setback.cause === cause),
  );
  const failure = (byModel ?? byProvider ?? obstacle)?.message ?? null;
  if (byModel ?? (byProvider && retries >= RETRIES_UNASKED))
    return { status: 'failed', failure } as const;
  if (!byProvider) return { failure, retryAt: null };
  return { failure, retries: retries + 1, retryAt: new Date(now + 2 ** retries * MINUTE) };
}

/** Does nothing if the round has moved on since it was read, as when the host has skipped it. */
async function changeRound(
  { database, changes }: Platform,
  round: Round,
  change: Parameters<typeof updateRound>[2],
): Promise<void> {
  const show = await findRun(database, round.showId);
  if (!show) return;
  await database.transaction().execute(async (transaction) => {
    const { rounds } = await holdShow(transaction, show.series);
    const stored = rounds.find(({ id }) => id === round.id);
    if (stored?.status !== 'building' || stored.retries !== round.retries) return;
    await updateRound(transaction, round.id, change);
    await updateShow(transaction, show.id);
  });
  changes.announce('shows');
}

/** A side's answer is kept even if the other has none, so that no retry pays for it again. */
async function makeRound(work: MakingWork, round: Round): Promise<void> {
  const { platform } = work;
  const [builds, setbacks] = [{ ...round.builds }, [] as Setback[]];
  const make = async (side: Side) => {
    const outcome = await answer(work, round, builds[side].model);
    if ('cause' in outcome) setbacks.push(outcome);
    else builds[side] = outcome;
  };
  await Promise.all(unanswered(round).map(make));
  await changeRound(platform, round, {
    ...(await sealPair(platform.settings, round, builds)),
    ...changeAfter(setbacks, round, platform.clock.now()),
  });
}

export function startMakingRounds(workshop: Omit<MakingWork, 'signal'>): Loop {
  const { platform } = workshop;
  const jobs = new Jobs(platform, ROUNDS_AT_ONCE);

  async function pass(alarm: Alarm): Promise<void> {
    // Many rounds can wait for days on one obstacle, so a pass asks once about each model.
    const obstacles = new Map<string, string | undefined>();
    for (const round of await roundsToMake(platform.database)) {
      alarm.stayAwake();
      if (round.retryAt && round.retryAt.getTime() > platform.clock.now()) continue;
      let failure: string | null = null;
      for (const { model } of unanswered(round).map((side) => round.builds[side])) {
        if (!obstacles.has(model)) obstacles.set(model, await obstacleTo(workshop, model));
        failure ??= obstacles.get(model) ?? null;
      }
      if (failure !== round.failure) await changeRound(platform, round, { failure });
      if (failure) continue;
      jobs.offer(SHOW_SUBJECT + round.origin, (signal) =>
        makeRound({ ...workshop, signal }, round),
      );
    }
  }
  return new Loop(
    platform,
    { name: 'show rounds', everyMs: 2 * SECOND, topics: ['shows'], sleeps: true },
    pass,
  );
}
