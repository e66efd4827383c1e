import { lastRulingNumber } from '../../../server/ballots/rulings/store.ts';
import { effectOf } from '../../../server/moderation/signals/preview.ts';
import { saveEffect, signalById, signalIdsOf } from '../../../server/moderation/signals/store.ts';
import { watchedContests } from '../../../server/moderation/signals/watch-store.ts';
import { quietly } from '../../../server/platform/database/writes.ts';
import { Loop, type LoopOptions } from '../../../server/platform/loop.ts';
import type { Platform } from '../../../server/platform/platform.ts';
import { SECOND } from '../../../shared/platform/time.ts';

interface Measured {
  state: string;
  /** Its signals, and the last ruling. */
  subject: string;
  endedAt: number;
  tookMs: number;
}

/** A contest is recounted twice for each signal, so it rests, and longer if only picks have come. */
function restAfter({ subject, tookMs }: Measured, latestSubject: string): number {
  const afterPicks = subject === latestSubject ? Math.min(40 * tookMs, 5 * SECOND) : 0;
  return Math.max(4 * tookMs, afterPicks);
}

/** Keeps each signal's effect current, apart from the detector so that it never delays an alert. */
export function startMeasuringEffects(platform: Platform): Loop {
  const { database, changes } = platform;
  let measured = new Map<string, Measured | undefined>();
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
      const ids = await signalIdsOf(database, contest.id);
      const subject = `${ids.toSorted().join()} ${lastRuling}`;
      if (last && ids.length > 0 && began < last.endedAt + restAfter(last, subject)) {
        alarm.stayAwake();
        continue;
      }
      for (const id of ids) {
        const signal = await signalById(database, id);
        if (signal)
          await saveEffect(quietly(database), id, await effectOf(platform, contest, signal));
      }
      const endedAt = performance.now();
      measured.set(contest.id, { state, subject, endedAt, tookMs: endedAt - began });
      if (ids.length > 0) changes.announce('signals');
    }
  });
}
