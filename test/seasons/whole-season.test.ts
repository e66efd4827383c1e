import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { downloadChains } from '../../server/open-data/verify/download.ts';
import { RemoteArena } from '../../server/open-data/verify/remote.ts';
import { SEASONS } from '../../server/seasons/contest.ts';
import { markClosed } from '../../server/seasons/season-store.ts';
import { verify } from '../../server/wiring/verify.ts';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { mulberry32 } from '../../shared/platform/random.ts';
import { gemGlb, io } from '../outputs/glb/glbs.ts';
import { openArena, openCluster } from '../support/arena.ts';
import { describeWith } from '../support/programs.ts';
import { scratchFolder } from '../support/storage.ts';
import { download, openSeason, planOf, ratedExport, voterAt } from './seasons.ts';

const QUALITY = { alder: 1, birch: 2, cedar: 3 };
const FROZEN_PATHS = [
  '/data/seasons/spring/votes.csv',
  '/api/v1/seasons/spring/standings',
  '/api/v1/seasons/spring',
  ...['manifest.json', 'votes.csv', 'rulings.json', 'season.json', 'standings.json'].map(
    (name) => `/data/bundles/season-spring/1/${name}`,
  ),
];

const frozenFiles = (arena) =>
  Promise.all(FROZEN_PATHS.map(async (path) => String(await download(arena, path))));

/** Voters who judge by the file alone, and mostly prefer the larger gem. */
async function crowdVotes(hubs, voters) {
  const [random, sizes] = [mulberry32(voters), new Map()];
  const sizeOf = async (path) => {
    if (!sizes.has(path)) {
      const model = await io.readBinary(await download(hubs[0], path));
      sizes.set(path, model.getRoot().listNodes()[0].getScale()[0]);
    }
    return sizes.get(path);
  };
  const session = async (_, index) => {
    const shownBy = voterAt(hubs[index % 2]);
    const castAt = voterAt(hubs[(index + 1) % 2], 'spring', shownBy.person);
    const answers = [];
    for (let showing; (showing = await shownBy.show());) {
      const larger = (await sizeOf(showing.files.a)) > (await sizeOf(showing.files.b));
      const mood = random();
      const choice =
        mood < 0.05 ? 'tie' : mood < 0.1 ? 'both_bad' : larger === mood < 0.85 ? 'a' : 'b';
      answers.push(await castAt.cast(showing.ticket, choice));
    }
    return answers;
  };
  return (await Promise.all(Array.from({ length: voters }, session))).flat();
}

describeWith(['initdb', 'redis-server'], 'a season on two hubs', () => {
  it('streams what its export gives, and stays frozen after the close', async () => {
    const { hubs, worker } = await openCluster();
    const [first, second] = hubs;
    await openSeason(first, planOf(), (maker) => gemGlb({ maker, scale: QUALITY[maker] }));
    const watchers = await Promise.all(hubs.map((hub) => hub.connect()));
    for (const { ask } of watchers) await ask('watch-season', { seasonId: 'spring' });
    const streamed = async (expected) => {
      for (const { last } of watchers)
        await expect.poll(() => last('season-standings')).toMatchObject(expected);
      const [one, other] = watchers.map(({ last }) => last('season-standings'));
      expect(other).toEqual(one);
      return one;
    };

    const answers = await crowdVotes(hubs, 32);
    expect(answers.filter(({ counted }) => counted)).toHaveLength(192);
    const live = await streamed({ ballots: 192 });
    expect(live.standings).toEqual(await ratedExport(second, 'spring'));
    expect(live.bradleyTerry.standings.map(({ competitor }) => competitor)).toEqual([
      'cedar',
      'birch',
      'alder',
    ]);
    expect(live.pValues).toHaveLength(3);
    expect(live.categories.map(({ category }) => category)).toEqual(['Even', 'Odd']);

    // A ruling lands while more ballots come in on both hubs.
    const ballotIds = answers.slice(0, 30).map(({ receipt }) => sha256Hex(receipt));
    const ruling = { kind: 'exclude', ballotIds, reason: 'Stuffed' };
    await Promise.all([crowdVotes(hubs, 4), second.admin('POST', '/rulings', ruling)]);
    const ruled = await streamed({ ballots: 186 });
    expect(ruled.standings).toEqual(await ratedExport(first, 'spring'));

    for (const { category, standings } of ruled.categories) {
      expect(await ratedExport(first, 'spring', '--category', category)).toEqual(standings);
    }

    const latecomer = voterAt(second);
    const { ticket } = await latecomer.show();
    await first.admin('POST', '/seasons/spring/close');
    expect(await streamed({ status: 'closed' })).toEqual({
      ...ruled,
      status: 'closed',
      controlled: expect.any(Object),
    });
    expect(ruled).not.toHaveProperty('controlled');
    const frozen = await frozenFiles(first);

    expect(await latecomer.cast(ticket, 'a')).toMatchObject({ counted: false, reason: 'closed' });
    await expect(latecomer.show()).rejects.toThrow('This season has closed.');
    expect((await second.admin('POST', '/rulings', { ...ruling, kind: 'restore' })).status).toBe(
      409,
    );
    expect((await second.admin('POST', '/seasons/spring/close')).body.ballots).toBe(216);
    expect(await frozenFiles(second)).toEqual(frozen);
    await Promise.all([worker, ...hubs].map((arena) => arena.stop()));
    const restarted = await openArena({ storage: first.storage, workers: false });
    await openSeason(restarted, planOf({ id: 'summer' }), (maker) => gemGlb({ maker, scale: 9 }));
    const summer = await restarted.read('/seasons/summer/standings');
    expect(summer).toMatchObject({
      ballots: 0,
      standings: [],
      waiting: Array(3).fill({ rating: 1500, rd: 350 }),
    });
    await voterAt(restarted, 'summer').vote('a');
    expect(await frozenFiles(restarted)).toEqual(frozen);

    const options = { chain: 'season-spring', receipt: [answers.at(-1).receipt] };
    expect(await verify(restarted.url, options)).toMatchObject({
      ok: true,
      receipts: [{ reason: null }],
    });
    const folder = scratchFolder();
    await downloadChains(new RemoteArena(restarted.url), folder, options.chain);
    const faultsAfter = async (name, change) => {
      const file = join(folder, 'season-spring/1', name);
      const content = JSON.parse(readFileSync(file, 'utf8'));
      change(content);
      writeFileSync(file, JSON.stringify(content));
      return (await verify(folder, options)).faults.map(({ message }) => message).join('\n');
    };
    expect(
      await faultsAfter(
        'standings.json',
        ({ categories }) => (categories[1].standings[0].rating += 1),
      ),
    ).toMatch(/\(Odd\) has rating/);
    expect(
      await faultsAfter('standings.json', ({ controlled }) => (controlled.biases[1].effect += 1)),
    ).toMatch(/left \(effect\) has effect/);
    expect(
      await faultsAfter('season.json', ({ outputs }) =>
        outputs.forEach(({ copy }) => (copy.sha256 = 'f'.repeat(64))),
      ),
    ).toContain('other names or files than its receipt');

    const votes = join(folder, 'season-spring/1/votes.csv');
    writeFileSync(votes, readFileSync(votes, 'utf8').replace(',Odd,', ',Even,'));
    expect(await faultsAfter('rulings.json', () => {})).toContain(
      'another category than its prompt',
    );
    writeFileSync(votes, readFileSync(votes, 'utf8').replace(',Even,', ' II,Odd,'));
    expect(await faultsAfter('rulings.json', () => {})).toContain(
      'other names than its competitors',
    );

    const [{ original }] = JSON.parse(frozen[2]).outputs;
    const blob = join(
      first.storage.DATA_DIR,
      'blobs',
      original.sha256.slice(0, 2),
      original.sha256,
    );
    expect(await download(restarted, original.url)).toEqual(
      Buffer.from(await gemGlb({ maker: 'alder' })),
    );
    writeFileSync(blob, Buffer.alloc(original.bytes));
    expect((await verify(restarted.url, options)).faults[0].message).toContain(
      'the original of alder/chair',
    );
  });
});

it('finishes a close that a crash cut short', async () => {
  const arena = await openArena({ workers: false });
  await openSeason(arena);
  await voterAt(arena).vote('a');
  await markClosed(arena.platform.database, 'spring', arena.clock.now());
  expect(String(await download(arena, '/data/bundles/index.json'))).toContain('season-spring');
  expect(await arena.read('/seasons/spring/standings')).toMatchObject({
    status: 'closed',
    ballots: 1,
  });
});

it('serves the votes.csv that a season was frozen with, though it has no names or categories', async () => {
  const arena = await openArena({ workers: false });
  await openSeason(arena);
  await voterAt(arena).vote('a');
  const { labels } = SEASONS;
  delete SEASONS.labels;
  await arena.admin('POST', '/seasons/spring/close').finally(() => (SEASONS.labels = labels));
  expect(String(await download(arena, '/data/seasons/spring/votes.csv'))).toMatch(
    /,browser_key,network_key\n/,
  );
  expect((await verify(arena.url, { chain: 'season-spring' })).faults).toEqual([]);
});
