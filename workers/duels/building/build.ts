import {
  attemptsOf,
  buildsOf,
  endAttempt,
  updateBuild,
  wantedBuilds,
  type BuildKey,
  type WantedBuild,
} from '../../../server/duels/editions/build-store.ts';
import { changeSchedule, dropUnreadyFights } from '../../../server/duels/editions/edition-store.ts';
import { drawableModels, keepsFailing } from '../../../server/duels/editions/model-records.ts';
import { sealFight } from '../../../server/duels/editions/sealing.ts';
import type { Attempt } from '../../../server/duels/editions/tables.ts';
import { figuresOf } from '../../../server/fights/figures.ts';
import { settledCalls } from '../../../server/models/bills.ts';
import type { ModelWork } from '../../../server/models/call-series.ts';
import type { ModelCaller } from '../../../server/models/caller.ts';
import { benchAlert, findModel, updateModel } from '../../../server/models/roster/store.ts';
import type { OutputFiles } from '../../../server/outputs/files.ts';
import { raiseAlert } from '../../../server/platform/alerts.ts';
import type { Database, Transaction } from '../../../server/platform/database/database.ts';
import { secureRandom } from '../../../server/platform/ids.ts';
import { Jobs } from '../../../server/platform/jobs.ts';
import { Loop } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import {
  ATTEMPTS_PER_MODEL,
  CARDS_TO_BENCH,
  MAX_SUBSTITUTES,
  QUOTA_SPENT,
} from '../../../shared/fights/making/limits.ts';
import { MAX_FIGHTS } from '../../../shared/duels/editions/admin-protocol.ts';
import { drawEntrant } from '../../../shared/fights/draw.ts';
import { dayOf } from '../../../shared/platform/days.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { notesOn, type AttemptEnd, type MakingWork } from '../../fights/making.ts';
import { openAttempt, playAttempt } from './attempt.ts';

/** The models new to this fight, unless this side has had all its substitutes. */
async function possibleSubstitutes(platform: Platform, database: Database, build: WantedBuild) {
  if (build.substitutedFor.length >= MAX_SUBSTITUTES) return [];
  const { a, b } = await buildsOf(database, build.fightId);
  const used = [a, b].flatMap(({ model, substitutedFor }) => [model, ...substitutedFor]);
  const today = dayOf(platform.clock.now(), platform.settings.TIME_ZONE);
  const roster = await drawableModels({ ...platform, database }, today);
  return roster.filter(({ id }) => !used.includes(id));
}

/** Brings in a substitute, or drops the fight. Returns what to tell the operator. */
async function substitute(platform: Platform, transaction: Transaction, build: WantedBuild) {
  const fresh = await possibleSubstitutes(platform, transaction, build);
  const replacement = drawEntrant(fresh, secureRandom);
  if (!replacement) {
    await updateBuild(transaction, build, { status: 'failed' });
    await dropUnreadyFights(transaction, { id: build.fightId });
    return `Fight ${build.fightId} was dropped: two tries gave nothing to show, and no substitute is left.`;
  }
  const substitutedFor = JSON.stringify([...build.substitutedFor, build.model]);
  await updateBuild(transaction, build, { model: replacement.id, substitutedFor });
  return undefined;
}

async function benchIfHopeless(platform: Platform, id: string): Promise<void> {
  const { database } = platform;
  if (!(await findModel(database, id))?.active || !(await keepsFailing(database, id))) return;
  const benched = `It failed every attempt on ${CARDS_TO_BENCH} cards.`;
  await updateModel(database, id, { active: false, benched });
  const advice = `"node blindpick roster add ${id} --try" shows why, or brings it back.`;
  await raiseAlert(platform, benchAlert(id), `${id} is benched. ${benched} ${advice}`);
}

/** Ends an attempt and acts on its result in one transaction, so that no crash comes between the two. */
async function conclude(work: ModelWork, attempt: Attempt, end: AttemptEnd) {
  const { platform, signal } = work;
  const calls = await settledCalls(platform, attempt.id, signal);
  const trouble = await changeSchedule(platform.database, async (transaction) => {
    const [build] = await wantedBuilds(transaction, attempt);
    // The attempt stays open, so a pulled fight that is put back reuses the turns it paid for.
    if (!build) return undefined;
    const now = platform.clock.now();
    const { builtBy, ending = null } = end;
    const outcome = { builtBy, ending, failure: 'failure' in end ? end.failure : null };
    const ours = await endAttempt(transaction, attempt.id, { endedAt: new Date(now), ...outcome });
    if (!ours) return undefined;

    if ('failure' in end) {
      const attempts = await attemptsOf(transaction, build);
      const failures = attempts.filter(({ model, failure }) => failure && model === build.model);
      return failures.length < ATTEMPTS_PER_MODEL && end.failure !== QUOTA_SPENT
        ? undefined
        : substitute(platform, transaction, build);
    }
    await updateBuild(transaction, build, {
      status: 'done',
      ...figuresOf(calls),
      ...notesOn(end),
      ...('file' in end
        ? { file: JSON.stringify(end.file) }
        : { calls: JSON.stringify(end.calls) }),
    });
    await sealFight(platform, transaction, build.fightId);
    return undefined;
  });
  if (trouble) await raiseAlert(platform, `dropped:${attempt.fightId}`, trouble);
  if ('failure' in end) await benchIfHopeless(platform, attempt.model);
  platform.changes.announce('editions');
}

/** A day's quota seldom comes back before the reveal, so it is waited for only if no model can stand in. */
async function givesWay(platform: Platform, { spending }: ModelCaller, build: WantedBuild) {
  if ((await spending.obstacle(build.model))?.kind !== 'quota') return false;
  return (await possibleSubstitutes(platform, platform.database, build)).length > 0;
}

/** Takes one side of a fight through attempts and substitutes, until it is done or must wait. */
async function runBuild(work: MakingWork, key: BuildKey): Promise<void> {
  for (;;) {
    const [build] = await wantedBuilds(work.platform.database, key);
    if (!build) return;
    const attempt = await openAttempt(work.platform, build);
    const end = await playAttempt(work, attempt, build);
    if (!end && !(await givesWay(work.platform, work.caller, build))) return;
    await conclude(work, attempt, end ?? { builtBy: attempt.builtBy, failure: QUOTA_SPENT });
  }
}

/** Builds mostly wait on the network, so one worker can run the largest card at once. */
export function startBuilders(platform: Platform, caller: ModelCaller, files: OutputFiles): Loop {
  const jobs = new Jobs(platform, 2 * MAX_FIGHTS);
  return new Loop(
    platform,
    { name: 'builds', everyMs: SECOND, topics: ['editions', 'models'], sleeps: true },
    async (alarm) => {
      const builds = await wantedBuilds(platform.database);
      if (builds.length === 0) return;
      alarm.stayAwake();
      const callable = await caller.spending.callable(builds, 'mayCall');
      for (const build of builds) {
        if (!callable.includes(build) && !(await givesWay(platform, caller, build))) continue;
        const name = `build:${build.fightId}:${build.side}`;
        jobs.offer(name, (signal) => runBuild({ platform, caller, files, signal }, build));
      }
    },
  );
}
