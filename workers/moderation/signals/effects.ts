import { lastRulingNumber } from '../../../server/ballots/rulings/store.ts';
import { effectOf } from '../../../server/moderation/signals/preview.ts';
import { saveEffect, signalById, signalIdsOf } from '../../../server/moderation/signals/store.ts';
import { watchedContests } from '../../../server/moderation/signals/watch-store.ts';
import { Loop, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { SECOND } from '../../../shared/platform/time.ts';

/** A season is recounted twice for each signal, so a contest rests this many times its work. */
const RESTS = 4;

/** Keeps each signal's effect current, apart from the detector so that it never delays an alert. */
export function startMeasuringEffects(platform: Platform): Loop {
  const { database, changes } = platform;
  let measured = new Map<string, { state: string; restUntil: number } | undefined>();
  const topics: LoopOptions['topics'] = ['signals', 'rulings'];
  const options = {
    name: 'effects',
    everyMs: 5 * SECOND,
    topics,
    restMs: SECOND / 2,
    sleeps: true,
  };
  return new Loop(platform, options, async (alarm) => {
    const contests = await watchedContests(database);
    const lastRuling = await lastRulingNumber(database);
    measured = new Map(contests.map(({ id }) => [id, measured.get(id)]));
    for (const contest of contests) {
      const [state, began] = [`${contest.examined} ${lastRuling}`, performance.now()];
      const last = measured.get(contest.id);
      if (last?.state === state) continue;
      if (last && began < last.restUntil) {
        alarm.stayAwake();
        continue;
      }
      const ids = await signalIdsOf(database, contest.id);
      for (const id of ids) {
        const signal = await signalById(database, id);
        if (signal) await saveEffect(database, id, await effectOf(platform, contest, signal));
      }
      const restUntil = began + (RESTS + 1) * (performance.now() - began);
      measured.set(contest.id, { state, restUntil });
      if (ids.length > 0) changes.announce('signals');
    }
  });
}
