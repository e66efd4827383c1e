import { buildLimitsOf } from '../../server/fights/settings.ts';
import type { ModelWork } from '../../server/models/call-series.ts';
import type { ModelCaller } from '../../server/models/caller.ts';
import { endTrial, findModel, listModels, type Model } from '../../server/models/roster/store.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { Loop } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import type { CallingWay } from '../../shared/models/roster.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { callingWay, makeOutput } from './making.ts';

const TASK = { kind: 'voxels', prompt: 'A small red cube on a grey slab' } as const;
/** Two stages, since many providers take a first turn and refuse the second. */
const SMALL = { buildCalls: 2, turns: 4 };
const MOST_OUTPUT_TOKENS = 8000;
const AT_ONCE = 8;

function tryWay(work: ModelWork, { id, trialId }: Model, builtBy: CallingWay) {
  const { settings, database } = work.platform;
  const outputTokens = Math.min(settings.BUILD_OUTPUT_TOKENS, MOST_OUTPUT_TOKENS);
  return makeOutput(work, {
    ...TASK,
    model: id,
    builtBy,
    limits: { ...buildLimitsOf(settings), ...SMALL, outputTokens },
    subject: `${trialId}:${builtBy}`,
    mayCall: async () =>
      (await findModel(database, id))?.trialId === trialId && work.caller.spending.mayCall(id),
  });
}

async function tryModel(work: ModelWork, model: Model): Promise<void> {
  const { database, changes } = work.platform;
  let end = await tryWay(work, model, model.buildsBy);
  if (end && 'failure' in end && end.builtBy === 'tools') {
    const way = await callingWay(database, model.id, end);
    if (way !== end.builtBy) end = await tryWay(work, model, way);
  }
  if (!end) return;
  const found = end.builtBy === model.buildsBy ? {} : { buildsBy: end.builtBy };
  await endTrial(
    database,
    model,
    'failure' in end
      ? { active: false, passedTrial: false, benched: `Its trial build failed. ${end.failure}` }
      : { passedTrial: true, ...found, stated: JSON.stringify({ ...model.stated, ...found }) },
  );
  changes.announce('models');
}

/** Has each model that was added on trial make a tiny build, before it can be drawn. */
export function startTrials(platform: Platform, caller: ModelCaller): Loop {
  const jobs = new Jobs(platform, AT_ONCE);
  return new Loop(
    platform,
    { name: 'trials', everyMs: 5 * SECOND, topics: ['models'], sleeps: true },
    async (alarm) => {
      for (const model of await listModels(platform.database)) {
        if (!model.trialId) continue;
        alarm.stayAwake();
        if (!(await caller.spending.mayCall(model.id))) continue;
        jobs.offer(`trial:${model.trialId}`, (signal) =>
          tryModel({ platform, caller, signal }, model),
        );
      }
    },
  );
}
