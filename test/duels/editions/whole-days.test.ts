import { describe, expect, it } from 'vitest';
import { bySide } from '../../../shared/ballots/choices.ts';
import { commitmentOf } from '../../../shared/fights/commitment.ts';
import { unsealReplay } from '../../../shared/fights/seal.ts';
import { HOUSE_PROMPTS } from '../../../shared/duels/prompts/house.ts';
import { gridDigest } from '../../../shared/outputs/voxels/digest.ts';
import { gridAfter } from '../../../shared/outputs/voxels/stages.ts';
import { rateFights } from '../../../shared/ratings/fights.ts';
import expected from '../../outputs/voxels/expected.json';
import { dumpDatabase, openArena, openCluster } from '../../support/arena.ts';
import { SAMPLE_FILES, sampleBuild } from '../../support/builds.ts';
import { describeWith } from '../../support/programs.ts';
import { API_KEY, failure, listing, playing, says, startProvider } from '../../support/provider.ts';
import { embeddedStorage } from '../../support/storage.ts';
import { screenedText } from '../prompts/screener.ts';

const MODELS = ['lab/alder', 'lab/birch', 'lab/cedar', 'lab/damson'];
const DAYS = ['2031-03-03', '2031-03-04', '2031-03-05'];
const PROMPTS = [
  'A kite over a harbour',
  'A walrus playing chess',
  'A cathedral of ice',
  'An also-ran',
];

const fileOf = (model) => SAMPLE_FILES[MODELS.indexOf(model) * 2 + 10];

/** Each model always plays the same sample build. The first to meet the kite fails at it. */
async function standIn() {
  const outage = {};
  const provider = await startProvider({
    models: MODELS.map((id) => listing(id)),
    answer({ model, turn, body }) {
      if (screenedText(body)) return says('ALLOW');
      const kite = body.messages[0].content.includes(PROMPTS[0]);
      if (kite && (outage.model ??= model) === model) return failure(503);
      return playing(sampleBuild(fileOf(model)), turn);
    },
  });
  return { provider, outage };
}

async function fillBoard(hubs, watcher) {
  await watcher.ask('watch-prompts', { watching: true });
  for (const text of PROMPTS.toReversed()) {
    const { prompt } = (await hubs[0].post('/prompts', { text })).body;
    for (let vote = PROMPTS.indexOf(text); vote < 3; vote++) {
      await hubs.at(-1).post(`/prompts/${prompt.id}/upvote`, {});
    }
  }
  await expect.poll(() => watcher.last('prompts')?.top.map(({ text }) => text)).toEqual(PROMPTS);
}

/** Twelve people over all the hubs pick each fight, nine of them for the first name in the alphabet. */
async function vote(hubs, fight, tallies) {
  const scout = await hubs[0].connect();
  const { result } = await scout.pick(fight.id, 'a');
  const [favourite, other] = result.a.model < result.b.model ? ['a', 'b'] : ['b', 'a'];
  const crowd = await Promise.all(
    Array.from({ length: 12 }, (_, at) => hubs[at % hubs.length].connect()),
  );
  const answers = await Promise.all(
    crowd.map((viewer, at) => viewer.pick(fight.id, at < 9 ? favourite : other)),
  );
  expect(answers.filter(({ counted }) => counted)).toHaveLength(12);

  const picks = { [favourite]: 9, [other]: 3 };
  picks.a++;
  await expect.poll(() => scout.last('tick')?.splits).toEqual({ [fight.id]: picks });
  tallies.push({ id: fight.id, competitors: bySide((side) => result[side].model), picks });
  for (const { socket } of [scout, ...crowd]) socket.close();
  return result;
}

async function playThreeDays(open) {
  const { provider, outage } = await standIn();
  const { hubs, worker } = await open({ settings: provider.settings });
  const [hub, { clock }] = [hubs[0], worker];
  const watchers = await Promise.all(hubs.map((each) => each.connect()));
  const watcher = watchers.at(-1);
  await expect.poll(() => watcher.last('tick')?.viewers).toBe(hubs.length);
  await expect.poll(async () => (await hub.read('/leaderboard')).standings.length).toBe(6);
  expect((await hub.admin('POST', '/roster', { models: MODELS })).status).toBe(200);
  await fillBoard(hubs, watcher);

  const [tallies, editions] = [[], []];
  for (const day of DAYS) {
    clock.set(`${day}T12:00:00Z`);
    const ready = () => {
      const next = watcher.last('schedule')?.next;
      return (
        next?.revealAt === `${day}T18:00:00.000Z` &&
        !next.sample &&
        next.fights.length === 3 &&
        next
      );
    };
    await expect.poll(ready).toBeTruthy();
    const { id, fights } = ready();
    const sealed = await Promise.all(fights.map(hub.replay));
    expect((await hub.pick(fights[0].id, 'a')).error.code).toBe('not-revealed');

    clock.set(`${day}T18:00:00Z`);
    for (const each of watchers) await expect.poll(() => each.last('reveal')?.editionId).toBe(id);
    const { key } = watcher.last('reveal');
    for (const [slot, fight] of fights.entries()) {
      if (tallies.length === 8) {
        await expect
          .poll(() => watcher.last('ratings'))
          .toMatchObject({ source: 'sample', settledCrowdFights: 8 });
      }
      const result = await vote(hubs, fight, tallies);
      const replay = unsealReplay(sealed[slot], fight.id, key);
      for (const side of ['a', 'b']) {
        const file = fileOf(result[side].model);
        const turns = sampleBuild(file).calls.length + 1;
        expect(gridDigest(gridAfter(replay[side]))).toBe(expected[file].sha256);
        expect(result[side]).toMatchObject({ blocks: expected[file].blocks, tokens: 1200 * turns });
        expect(result[side].costUsd).toBeCloseTo(0.01 * turns, 9);
      }
      const substitutions = [...result.a.substitutedFor, ...result.b.substitutedFor];
      expect(substitutions).toEqual(fight.prompt === PROMPTS[0] ? [outage.model] : []);
    }
    editions.push({ id, fights });
  }

  const prompts = editions.flatMap(({ fights }) => fights.map(({ prompt }) => prompt));
  expect(prompts).toEqual([...PROMPTS, ...HOUSE_PROMPTS.slice(0, 5)]);
  expect(Object.values(tallies[0].competitors)).not.toContain(outage.model);

  // The ninth settled fight switches every hub to standings that follow from the picks alone.
  const crowdStandings = { source: 'crowd', standings: rateFights(tallies) };
  for (const each of watchers) {
    await expect.poll(() => each.last('ratings')).toMatchObject(crowdStandings);
    const real = each
      .all('reveal')
      .filter(({ editionId }) => editions.some(({ id }) => id === editionId));
    expect(real.map(({ editionId }) => editionId)).toEqual(editions.map(({ id }) => id));
  }
  expect(await hub.read('/leaderboard')).toMatchObject(crowdStandings);

  // The first two have closed: their pages name the models and open the commitments.
  const closed = (await hub.read('/editions')).editions.filter(({ sample }) => !sample);
  expect(closed.map(({ id }) => id)).toEqual([editions[1].id, editions[0].id]);
  for (const [slot, { id, result, opening }] of closed[1].fights.entries()) {
    const builds = bySide((side) => ({
      model: result[side].model,
      replayHash: opening.replayHashes[side],
    }));
    expect(commitmentOf({ fightId: id, builds, nonce: opening.nonce })).toBe(
      editions[0].fights[slot].commitment,
    );
    expect(result.picks).toEqual(tallies[slot].picks);
  }

  const positions = await hub.query(`
    select count(*) as count, max(position) as last from ballots where via = 'socket' group by contest_id`);
  expect(positions).toEqual(DAYS.map(() => ({ count: 39, last: 39 })));
  expect(await hub.query(`select day from editions where origin = 'card' order by day`)).toEqual(
    DAYS.map((day) => ({ day })),
  );
  const logs = [worker, ...hubs].flatMap((each) => each.logs).join('');
  expect(logs).not.toContain('"level":"error"');
  expect(logs + (await dumpDatabase(hub))).not.toContain(API_KEY);
}

const THREE_DAYS = 'runs three days, from prompts to crowd ratings';

describe('one process on the embedded database', () => {
  it(THREE_DAYS, () =>
    playThreeDays(async (options) => {
      const arena = await openArena({ ...options, storage: embeddedStorage() });
      return { hubs: [arena], worker: arena };
    }),
  );
});

describeWith(['initdb', 'redis-server'], 'two hubs and a worker on PostgreSQL and Redis', () => {
  it(THREE_DAYS, () => playThreeDays((options) => openCluster({ ...options, empty: true })));
});
