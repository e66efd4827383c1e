import { json } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { OutputFiles, readBlob } from '../../../server/outputs/files.ts';
import { verify } from '../../../server/wiring/verify.ts';
import { unsealReplay } from '../../../shared/fights/seal.ts';
import { HIDDEN_CAPTION } from '../../../shared/outputs/masking.ts';
import { colorText } from '../../../shared/outputs/voxels/world.ts';
import { mulberry32 } from '../../../shared/platform/random.ts';
import { openArena } from '../../support/arena.ts';
import { openPage, PHONE, pressButton } from '../../support/browser.ts';
import { smallFight, tower } from '../../support/builds.ts';
import { signIn } from '../../support/console.ts';
import { describeWith } from '../../support/programs.ts';
import { build, calls, failure, FINISH } from '../../support/provider.ts';
import { openShow } from '../../support/shows.ts';
import { startDuel } from '../building/duel.ts';

/** Both sides say the same, since sides are tossed. */
function fightSaying(...captions) {
  const fight = smallFight();
  for (const each of fight.builds) each.calls = captions.map((text, at) => tower(at + 1, text));
  return fight;
}

async function captionsOf(arena, id) {
  const fight = await arena.read(`/fights/${id}`);
  const { a, b } = unsealReplay(await arena.replay(fight), id, fight.key);
  return [...a, ...b].map(({ caption }) => caption);
}

const hide = (arena, id, stage, hidden = true) =>
  arena.admin('POST', `/fights/${id}/captions`, { side: 'a', stage, hidden });

const faultsOf = async (arena) => (await verify(arena.url, { chain: 'duels' })).faults;
const bundled = (arena, id) => arena.send('GET', `/data/bundles/duels/1/fight-${id}.json`);

it('holds a listed caption until a moderator shows it, and follows their words', async () => {
  const arena = await openArena({ workers: false });
  const [{ id }] = (await arena.goLive([fightSaying('Una torre de mierda', 'A zorg')])).fights;
  const [foul, hidden] = ['Una torre de mierda', HIDDEN_CAPTION];
  expect(await captionsOf(arena, id)).toEqual([hidden, 'A zorg', hidden, 'A zorg']);

  await hide(arena, id, 0, false);
  await arena.admin('POST', '/words', { word: 'zorg', action: 'hold' });
  expect(await captionsOf(arena, id)).toEqual([foul, hidden, hidden, hidden]);
  await hide(arena, id, 1);
  await arena.admin('POST', '/words', { word: 'zorg', action: null });
  expect(await captionsOf(arena, id)).toEqual([foul, hidden, hidden, 'A zorg']);
  expect((await hide(arena, id, 2)).status).toBe(404);
});

it('holds, at a start, the listed captions of a fight that an earlier release sealed', async () => {
  const arena = await openArena({ workers: false });
  await arena.admin('POST', '/words', { word: 'mierda', action: 'allow' });
  const [{ id }] = (await arena.goLive([fightSaying('Mierda')])).fights;
  expect(await captionsOf(arena, id)).toEqual(['Mierda', 'Mierda']);
  await arena.query('delete from word_rules');
  await arena.stop();
  const restarted = await openArena({ storage: arena.storage, workers: false });
  expect(await captionsOf(restarted, id)).toEqual([HIDDEN_CAPTION, HIDDEN_CAPTION]);
});

it('never gives out the key to a replay that was fetched before its caption was hidden', async () => {
  const arena = await openArena({ workers: false });
  const fights = [fightSaying('A rude remark'), smallFight()];
  await arena.admin('POST', '/editions', { revealAt: '2031-03-03T15:00:00Z', fights });
  const [early] = (await arena.connect()).snapshot.next.fights;
  const fetchedAhead = await arena.replay(early);
  await hide(arena, early.id, 0);

  arena.clock.set('2031-03-03T15:00:00Z');
  await expect.poll(async () => (await arena.read('/edition')).fights).toHaveLength(2);
  const live = await arena.read('/edition');
  expect(() => unsealReplay(fetchedAhead, early.id, live.key)).toThrow();
  expect(live.fights[0].commitment).toBe(early.commitment);
  expect(await captionsOf(arena, early.id)).toEqual([HIDDEN_CAPTION, 'A rude remark']);
  expect(await captionsOf(arena, live.fights[1].id)).toEqual(['A tower', 'A tower']);
});

it('previews, reseals and serves a replay that is too large for the database', async () => {
  const arena = await openArena({ workers: false });
  const random = mulberry32(1);
  const below = (limit) => Math.floor(random() * limit);
  const column = () => {
    const [x, z, color] = [below(18), below(18), colorText(below(2 ** 24))];
    return { op: 'box', from: [x, below(9), z], to: [x, 9 + below(9), z], color };
  };
  const fight = fightSaying(...Array(50).fill('Noise'));
  for (const call of fight.builds.flatMap(({ calls }) => calls))
    call.ops = Array.from({ length: 300 }, column);
  const edition = { revealAt: '2031-03-03T15:00:00Z', fights: [fight] };
  expect((await arena.admin('POST', '/editions', edition)).text).toContain('"warnings":[]');
  const [{ id, sealed }] = await arena.query(`select * from fights where prompt = 'A tower'`);
  expect(sealed).toBeNull();
  expect((await arena.admin('GET', `/fights/${id}/preview`)).body.replay.a).toHaveLength(50);
  await hide(arena, id, 0);

  arena.clock.set('2031-03-03T15:00:00Z');
  await expect.poll(async () => (await arena.read('/edition')).fights).toHaveLength(1);
  expect(await captionsOf(arena, id)).toEqual([HIDDEN_CAPTION, ...Array(99).fill('Noise')]);
});

it('keeps listed captions, and the conversations that have them, out of a bundle that verifies', async () => {
  const { arena, outcome } = await startDuel([
    calls([build(tower(2, 'Scheiße'))]),
    failure(400),
    calls([build(tower(2, 'Putain de tour')), build(tower(4, 'A clean one')), FINISH]),
  ]);
  const { fightId, attempts } = await outcome();
  expect(attempts).toHaveLength(2);
  await arena.admin('POST', '/editions/run', { revealWhenBuilt: true });
  await expect.poll(async () => (await arena.read('/edition')).fights?.[0].id).toBe(fightId);
  await arena.goLive([smallFight()]);

  expect(await faultsOf(arena)).toEqual([]);
  const { text } = await bundled(arena, fightId);
  expect(text).not.toMatch(/Scheiße|Putain/);
  expect(text).toContain('A clean one');
  expect(text).toContain('toolCalls');
});

it('withholds the bundled file of a caption hidden later, while its picks count and verify', async () => {
  const arena = await openArena({ workers: false });
  const [before] = (await arena.goLive([fightSaying('A rude remark')])).fights;
  const { id } = before;
  const { receipt } = await arena.pick(id, 'a');
  await arena.goLive([smallFight()]);
  const published = (await bundled(arena, id)).text;
  await arena.replay(before);

  await hide(arena, id, 0);
  // Again, as when an answer is lost.
  expect((await hide(arena, id, 0)).status).toBe(200);
  expect((await arena.send('GET', before.replay)).status).toBe(404);
  expect((await bundled(arena, id)).status).toBe(404);
  const { builds } = (await arena.send('GET', `/data/fights/${id}.json`)).body;
  expect(builds.a.calls[0].caption).toBe(HIDDEN_CAPTION);
  const checked = await verify(arena.url, { chain: 'duels', receipt: [receipt] });
  expect(checked).toMatchObject({ faults: [], receipts: [{ reason: null }] });

  const storeCalls = (calls) =>
    arena.query(
      `update builds set calls = '${JSON.stringify(calls)}' where fight_id = '${id}' and side = 'b'`,
    );
  await storeCalls([tower(9)]);
  expect(await faultsOf(arena)).toMatchObject([{ cause: 'build' }]);
  await storeCalls(builds.b.calls);

  await hide(arena, id, 0, false);
  expect((await bundled(arena, id)).text).toBe(published);
  expect(await captionsOf(arena, id)).toEqual(['A rude remark', 'A rude remark']);
});

it("hides listed captions in the copy that a show's or a season's voters get", async () => {
  const arena = await openArena({ workers: false });
  await arena.admin('POST', '/words', { word: 'zorg', action: 'hold' });
  const files = new OutputFiles(arena.platform);
  const original = JSON.stringify({
    calls: fightSaying('Caralho', 'A zorg', 'A top').builds[0].calls,
  });
  const { file, warnings } = await files.store('voxels', Buffer.from(original));
  const copy = await files.byHash((await files.masked(file, { models: [] })).copyHash);
  const stages = await json(await copy.open());
  expect(stages.map(({ caption }) => caption)).toEqual([HIDDEN_CAPTION, HIDDEN_CAPTION, 'A top']);
  expect(warnings).toEqual(['has 1 caption hidden by the word lists']);
});

it('keeps a hidden caption hidden in a show that takes its fight from the archive', async () => {
  const arena = await openArena({ workers: false });
  const [{ id }] = (await arena.goLive([fightSaying('A rude remark')])).fights;
  await arena.goLive([smallFight()]);
  await hide(arena, id, 0);
  await openShow(arena, { rounds: [{ archived: id }] });
  const [{ builds }] = await arena.query('select builds from show_rounds');
  const originals = [builds.a, builds.b].map(({ file }) =>
    readBlob(arena.platform.settings, file.hash),
  );
  const captions = (await Promise.all(originals)).map((file) => JSON.parse(file).calls[0].caption);
  expect(captions.sort()).toEqual(['A rude remark', HIDDEN_CAPTION]);
});

describeWith(['chromium'], 'a moderator on a phone', () => {
  it('takes a caption off open pages, widgets and overlays, and adds a word', async () => {
    const arena = await openArena({ workers: false });
    const [past] = (await arena.goLive([fightSaying('An old remark')])).fights;
    const [live] = (await arena.goLive([fightSaying('A rude remark')])).fights;
    await arena.post('/prompts', { text: 'A zorg' });
    const { page, errors } = await openPage({ ...PHONE, reducedMotion: 'reduce' });
    const viewer = await page.context().newPage();
    await signIn(page, arena, 'moderator');
    const open = (name) => page.getByRole('navigation').getByRole('link', { name }).click();
    const press = (within, name) =>
      page.locator(within).getByRole('button', { name }).first().tap();
    const captionIs = (text) =>
      viewer.locator('[data-side=a] .caption', { hasText: text }).waitFor({ state: 'attached' });

    await viewer.goto(`${arena.url}/fights/${past.id}`);
    await captionIs('An old remark');
    await open('Card');
    await press('past-fights li', 'Preview');
    await press('dialog [data-side=a]', 'Hide');
    await captionIs(HIDDEN_CAPTION);
    await press('dialog [data-side=a]', 'Show');
    await captionIs('An old remark');
    await pressButton(page, 'Close');

    for (const path of ['/embed', '/overlay']) {
      await hide(arena, live.id, 0, false);
      await viewer.goto(arena.url + path);
      await captionIs('A rude remark');
      await hide(arena, live.id, 0);
      await captionIs(HIDDEN_CAPTION);
    }

    await open('Prompts');
    await pressButton(page, 'Add a word');
    await page.getByRole('dialog').getByRole('textbox').fill('Zorg');
    await pressButton(page, 'Save');
    await page.locator('mark', { hasText: 'zorg' }).waitFor();
    await pressButton(page, 'Remove');
    await page.getByText('No prompt waits for you.').waitFor();
    expect(errors).toEqual([]);
  });
});
