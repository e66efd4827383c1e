import { expect, it } from 'vitest';
import {
  saveClosedRatings,
  saveLeaderboard,
  storedClosedRatings,
  storedLeaderboard,
} from '../../../server/duels/leaderboard/fit-store.ts';
import { openArena } from '../../support/arena.ts';

it("never lets a slow worker's older fit replace a newer one", async () => {
  const { database } = (await openArena({ hub: false, workers: false })).platform;
  async function save(revision, by) {
    await saveLeaderboard(database, revision, { by });
    await saveClosedRatings(database, 'crowd', {
      revision,
      prior: 'full',
      body: JSON.stringify({ by }),
    });
    return [
      (await storedLeaderboard(database)).body.by,
      (await storedClosedRatings(database, 'crowd')).by,
    ];
  }
  expect(await save(2000, 'quick')).toEqual(['quick', 'quick']);
  expect(await save(1999, 'slow')).toEqual(['quick', 'quick']);
  // A restart with another prior fits the same revision again.
  expect(await save(2000, 'restarted')).toEqual(['restarted', 'restarted']);
});

it("serves an earlier release's fit with today's places, until it is fitted again", async () => {
  const arena = await openArena({ workers: false });
  const standing = { competitor: 'last', rating: 900, fights: 3, provisional: false, place: 1 };
  const save = (fit) =>
    saveClosedRatings(arena.platform.database, 'crowd', {
      revision: 2000,
      prior: 'light',
      body: JSON.stringify({ ...fit, models: [{ competitor: 'last', standing }] }),
    });
  const read = () => arena.read('/models?source=crowd');
  await save({});
  expect((await read()).models[0].standing).toEqual({ ...standing, place: null });
  await save({ bars: 'interval' });
  await expect.poll(async () => (await read()).bars).toBe('interval');
});
