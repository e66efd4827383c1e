import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { verify } from '../../server/wiring/verify.ts';
import { DAY } from '../../shared/platform/time.ts';
import { buildCard, rosterOf } from '../models/operator.ts';
import { download, folderOf, seasonCommand, voterAt } from '../seasons/seasons.ts';
import { openArena } from '../support/arena.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { startMirror } from '../support/mirror.ts';
import { listing, says, startProvider } from '../support/provider.ts';
import { openShow } from '../support/shows.ts';
import { scratchFolder } from '../support/storage.ts';

const drawing = (inside) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">${inside}</svg>`;
const disc = (radius) => drawing(`<circle r="${radius}"/>`);
const NEEDS_A_PICTURE = drawing('<image href="https://pictures.test/cat.png" width="9"/>');
const CAUSE = /^The arena could not show it: it needs files from pictures\.test/;

const judge = (arena, folder, ...flags) =>
  blindpick(['judge', folder, '--url', arena.url, ...flags], { ADMIN_TOKEN });

describe('an output that the arena cannot show', () => {
  it("stays out of a season's vote, and the record says why", async () => {
    const arena = await openArena();
    const folder = folderOf({
      'manifest.json': { id: 'cats' },
      'alder/cat.svg': disc(1),
      'birch/cat.svg': disc(2),
      'cedar/cat.svg': NEEDS_A_PICTURE,
    });
    const { stdout, stderr } = await judge(arena, folder);
    expect(stderr).toMatch(/cedar\/cat\.svg needs files from .* as the arena's failure/);
    expect(stdout).toContain('with 0 failures and 1 output that the arena cannot show');
    expect(
      await arena.query(`select first, second from matchups where season_id = 'cats'`),
    ).toEqual([{ first: 'alder', second: 'birch' }]);

    await voterAt(arena, 'cats').vote('a');
    await arena.admin('POST', '/seasons/cats/close');
    const { failure, original, copy } = (await arena.read('/seasons/cats')).outputs[2];
    expect([failure, copy]).toEqual([expect.stringMatching(CAUSE), null]);
    expect(String(await download(arena, original.url))).toBe(NEEDS_A_PICTURE);
    expect(await verify(arena.url, { chain: 'season-cats' })).toMatchObject({ faults: [] });

    const exported = scratchFolder();
    await seasonCommand(arena, 'export', 'cats', exported);
    expect(readFileSync(join(exported, 'cedar/cat.svg'), 'utf8')).toBe(NEEDS_A_PICTURE);
    expect(readFileSync(join(exported, 'manifest.json'), 'utf8')).not.toContain('failure');
  });

  it('is a page that needs a file which lies beside it, but not one that was never written', async () => {
    const arena = await openArena();
    const page = (words) => `<link rel="stylesheet" href="style.css?v=1"><h1>${words}</h1>`;
    const folder = folderOf({
      'manifest.json': { id: 'shops' },
      'alder/shop/index.html': page('One'),
      'alder/shop/style.css': 'h1 { color: teal }',
      'birch/shop/index.html': page('Two'),
      'cedar/shop/index.html': '<h1>Three</h1>',
    });
    await judge(arena, folder);
    expect((await arena.read('/seasons/shops')).outputs.map(({ failure }) => failure)).toEqual([
      'The arena could not show it: it needs style.css beside it, and an output is one file.',
      null,
      null,
    ]);
    const { stderr } = await blindpick(['show', folder, '--url', arena.url], { ADMIN_TOKEN });
    expect(stderr).toMatch(/index\.html needs style\.css beside it.* so its round is left out/);
  });

  it('gets into a new season once its library can be fetched', async () => {
    const mirror = await startMirror({ 'unpkg.com/kit': { status: 503 } });
    const arena = await openArena({ settings: { LIBRARY_MIRROR: mirror.url } });
    const folder = folderOf({
      'alder/shop.html': '<script src="https://unpkg.com/kit"></script><h1>One</h1>',
      'birch/shop.html': '<h1>Two</h1>',
      'cedar/shop.html': '<h1>Three</h1>',
    });
    const judged = async () => {
      const { seasonId } = JSON.parse((await judge(arena, folder, '--json')).stdout);
      const { seasons } = (await arena.admin('GET', '/seasons')).body;
      return [
        seasons.find(({ id }) => id === seasonId).notShown,
        seasons.filter(({ sample }) => !sample).length,
      ];
    };
    expect([await judged(), await judged()]).toEqual([
      [1, 1],
      [1, 1],
    ]);
    mirror.files['unpkg.com/kit'] = 'window.kit = {}';
    expect(await judged()).toEqual([0, 2]);
  });

  it('never counts against a model on the daily card', async () => {
    const provider = await startProvider({
      models: [listing('alder'), listing('birch')],
      answer: ({ model }) => says(model === 'alder' ? NEEDS_A_PICTURE : disc(1)),
    });
    const settings = { ...provider.settings, CARD_SIZE: '1', DUEL_KINDS: 'drawing' };
    const arena = await openArena({ settings });
    await arena.admin('POST', '/roster', { models: ['alder', 'birch'] });
    for (let card = 0; card < 3; card++) {
      await buildCard(arena);
      arena.clock.advance(DAY);
    }
    const attempts = await arena.query(`select failure from attempts where model = 'alder'`);
    expect(attempts).toEqual(Array(6).fill({ failure: expect.stringMatching(CAUSE) }));
    expect((await rosterOf(arena)).alder).toMatchObject({ active: true });
  });

  it("is refused in a show's round, with the reason", async () => {
    const arena = await openArena();
    const builds = [
      { model: 'alder', answer: disc(1) },
      { model: 'birch', answer: NEEDS_A_PICTURE },
    ];
    await expect(
      openShow(arena, { rounds: [{ prompt: 'A cat', kind: 'drawing', builds }] }),
    ).rejects.toThrow(/birch: its file needs files from .* so the arena cannot show it/);
  });
});

it("copies an earlier release's file anew for a new season, while the old season keeps its copy", async () => {
  const arena = await openArena();
  const files = { 'alder/cat.svg': disc(1), 'birch/cat.svg': disc(2), 'old/cat.svg': disc(3) };
  await judge(arena, folderOf({ ...files, 'manifest.json': { id: 'first' } }));
  await arena.admin('POST', '/seasons/first/close');
  const { outputs, plan } = await arena.read('/seasons/first');
  const [alder, , old] = outputs;
  // As an earlier release would have left it, with a copy that is unlike today's.
  await arena.query(`
    update output_files set copy_version = 0, copy_hash = '${old.copy.sha256}',
      copy_bytes = ${old.copy.bytes} where hash = '${alder.original.sha256}'`);
  await arena.query(`
    update outputs set opened_hash = '${old.copy.sha256}', opened_bytes = ${old.copy.bytes},
      opened_measures = '{"bytes": 7}' where competitor = 'alder'`);

  const reused = outputs.map(({ competitor }) => ({
    competitor,
    prompt: 'cat',
    reusedFrom: 'first',
  }));
  await arena.admin('POST', '/seasons', { plan: { ...plan, id: 'second' }, outputs: reused });
  expect((await arena.admin('POST', '/seasons/second/open')).status).toBe(200);
  const alderIn = async (id) => (await arena.admin('GET', `/seasons/${id}`)).body.outputs[0];
  expect(await alderIn('second')).toMatchObject({ copy: alder.copy, measures: alder.measures });
  expect(await alderIn('first')).toMatchObject({ copy: old.copy, measures: { bytes: 7 } });
});
