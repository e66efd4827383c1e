import { expect, it } from 'vitest';
import { openArena } from '../support/arena.ts';
import { openPage, PHONE, pressButton } from '../support/browser.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { signIn } from '../support/console.ts';
import { describeWith } from '../support/programs.ts';
import { listing, says, startProvider } from '../support/provider.ts';
import { download, folderOf, seasonCommand, voterAt } from './seasons.ts';

const MODELS = ['Zorvex', 'Quillonar', 'Brambix'];

const planOf = (id, prompts = ['sun'], models = MODELS) => ({
  id,
  title: `Poems of ${id}`,
  kind: 'text',
  promptSet: {
    version: prompts.join(),
    prompts: prompts.map((prompt) => ({ id: prompt, text: `Write of the ${prompt}` })),
  },
  competitors: models.map((name) => ({ id: name.toLowerCase(), name, model: `lab/${name}` })),
});

const poemOf = (model, prompt) =>
  `Poem ${MODELS.indexOf(model) + 1} on the ${prompt}, by ${model}.`;

/** `failures` gives a cause for each slot that has no output. */
async function addDraft(arena, plan, failures = {}) {
  const outputs = [];
  for (const { id: competitor, name } of plan.competitors) {
    for (const { id: prompt } of plan.promptSet.prompts) {
      const failure = failures[`${competitor}/${prompt}`];
      const { sha256 } = failure ? {} : await arena.upload('/outputs/text', poemOf(name, prompt));
      outputs.push({ competitor, prompt, sha256, failure });
    }
  }
  expect((await arena.admin('POST', '/seasons', { plan, outputs })).status).toBe(200);
}

const statusesOf = async (arena) => {
  const { seasons } = (await arena.admin('GET', '/seasons')).body;
  return Object.fromEntries(
    seasons.flatMap(({ id, status, sample }) => (sample ? [] : [[id, status]])),
  );
};

it('previews the copies that voters then get, and deletes only drafts', async () => {
  const arena = await openArena({ workers: false });
  const folder = folderOf({
    'manifest.json': planOf('spare'),
    ...Object.fromEntries(MODELS.map((name) => [`${name}/sun.md`, poemOf(name, 'sun')])),
  });
  const imported = await seasonCommand(arena, 'import', folder);
  expect(imported.stdout).toContain(`${arena.url}/console#seasons/spare\n`);

  await addDraft(arena, planOf('kept'));
  const preview = (model) => arena.admin('GET', `/seasons/kept/preview/${model}/sun`);
  const previews = await Promise.all(MODELS.map(async (model) => (await preview(model)).text));
  expect(previews[0]).toContain('Poem 1 on the sun, by •••.');
  expect((await preview('nobody')).status).toBe(404);

  // The two drafts have the same files.
  expect((await seasonCommand(arena, 'delete', 'spare')).stdout).toBe(
    'Deleted the draft Poems of spare (spare).\n',
  );
  await arena.admin('POST', '/seasons/kept/open');
  for (const path of Object.values((await voterAt(arena, 'kept').show()).files)) {
    expect(previews).toContain(String(await download(arena, path)));
  }
  expect((await preview('zorvex')).body.error.message).toContain('only a draft can be previewed');

  const refusalOf = async (id) => (await arena.admin('POST', `/seasons/${id}/delete`)).body.error;
  expect((await refusalOf('kept')).message).toContain('is open, and only a draft can be deleted');
  await arena.admin('POST', '/seasons/kept/close');
  expect((await refusalOf('kept')).code).toBe('conflict');
  expect((await refusalOf('spare')).code).toBe('not-found');
  const { entries } = (await arena.admin('GET', '/audit?search=delete+spare')).body;
  expect(entries.map(({ outcome }) => outcome)).toEqual(['not-found', 'done']);

  await addDraft(arena, planOf('spare', ['moon']));
  expect(await statusesOf(arena)).toEqual({ kept: 'closed', spare: 'draft' });
  expect((await arena.admin('GET', '/seasons/spare')).body.outputs).toHaveLength(3);

  for (const id of ['first', 'second', 'third']) {
    await addDraft(arena, planOf(id));
    const steps = ['open', 'delete', 'open'].map((step) =>
      arena.admin('POST', `/seasons/${id}/${step}`),
    );
    const [open, deletion, again] = (await Promise.all(steps)).map(({ status }) => status === 200);
    expect([open, deletion, again].filter(Boolean)).toHaveLength(1);
    expect((await statusesOf(arena))[id]).toBe(deletion ? undefined : 'open');
  }
});

it('leaves a judged folder a draft if asked, and names a workbook that is given as a table', async () => {
  const arena = await openArena({ workers: false });
  const judge = (...args) => blindpick(['judge', ...args, '--url', arena.url], { ADMIN_TOKEN });
  const poems = Object.fromEntries(MODELS.map((name) => [`${name}/sun.md`, poemOf(name, 'sun')]));
  const args = [folderOf(poems), '--title', 'Suns'];
  expect((await judge(...args, '--draft')).stdout).toContain(`${arena.url}/console#seasons/suns\n`);
  expect(await statusesOf(arena)).toEqual({ suns: 'draft' });
  await judge(...args);
  expect(await statusesOf(arena)).toEqual({ suns: 'open' });

  const folder = folderOf({ ...poems, 'prompts.xlsx': 'PK\x03\x04\0xl/workbook.xml' });
  for (const source of [folder, `${folder}/prompts.xlsx`])
    expect((await judge(source)).stderr).toContain('prompts.xlsx: is a workbook: save the sheet');
});

it("keeps a deleted draft's late answers out of a new draft with its id", async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const provider = await startProvider({
    models: MODELS.map((name) => listing(`lab/${name}`)),
    answer: () => released.then(() => says('A late poem.')),
  });
  const arena = await openArena({ settings: provider.settings });
  const plan = planOf('slow', ['sun'], MODELS.slice(0, 2));
  await arena.admin('POST', '/seasons', { plan });
  await arena.admin('POST', '/seasons/slow/generation');
  await expect.poll(() => provider.requests).toHaveLength(2);

  expect((await arena.admin('POST', '/seasons/slow/delete')).status).toBe(200);
  await arena.admin('POST', '/seasons', { plan });
  release();
  await expect
    .poll(() => arena.query(`select from leases where name like 'generation:%'`))
    .toEqual([]);
  expect((await arena.admin('GET', '/seasons/slow')).body.outputs).toEqual([]);
  expect(await arena.query('select outcome from model_calls')).toEqual([
    { outcome: 'replied' },
    { outcome: 'replied' },
  ]);
  expect(arena.logs.join()).not.toContain('A job failed');
});

describeWith(['chromium'], 'the console', () => {
  it("steps through a draft's outputs, says why some are left out, and deletes it", async () => {
    const arena = await openArena({ workers: false });
    await addDraft(arena, planOf('trial', ['sun', 'moon', 'sea']), {
      'zorvex/moon': 'It timed out',
      'zorvex/sea': 'It refused',
    });
    await arena.query(`update output_files set unshowable = 'is too long' where hash =
      (select file_hash from outputs where competitor = 'brambix' and prompt_id = 'sea')`);
    const { page, errors, requests } = await openPage(PHONE);
    await signIn(page, arena, 'admin');
    await page.goto(`${arena.url}/console#seasons`);
    await page.goto(await page.getByRole('link', { name: 'Preview' }).evaluate(({ href }) => href));

    const preview = page.locator('draft-preview');
    const shown = async () =>
      (await preview.locator('h1, .named, output-view p').allInnerTexts()).join(' | ');
    const sun = (one, other) =>
      `Write of the sun | ${MODELS[one - 1]} | Poem ${one} on the sun, by •••. | ${MODELS[other - 1]} | Poem ${other} on the sun, by •••.`;
    await expect.poll(shown).toBe(sun(1, 2));
    await pressButton(page, 'Next pair');
    await expect.poll(shown).toBe(sun(3, 1));
    await preview.getByLabel('Side B').selectOption('Brambix');
    await expect.poll(shown).toBe(sun(1, 3));
    await pressButton(page, 'Next prompt');
    await expect.poll(shown).toMatch(/moon \| Quillonar \| Poem 2 on the moon.* Brambix \| Poem 3/);
    expect(await preview.innerText()).toContain('Zorvex: Failed: It timed out');

    await preview.getByText('3 failures').click();
    await pressButton(page, 'Brambix, prompt 3');
    await expect.poll(shown).toBe('Write of the sea | Quillonar | Poem 2 on the sea, by •••.');
    expect(await preview.innerText()).toContain('Brambix: The arena could not show it: it is too');
    expect(await preview.getByLabel('Prompt 3 of 3').inputValue()).toBe('2');
    expect(await preview.getByRole('button', { name: 'Next pair' }).isDisabled()).toBe(true);
    expect(requests.filter((url) => /showings|ballots/.test(url))).toEqual([]);

    await pressButton(page, 'Delete');
    expect(await statusesOf(arena)).toEqual({ trial: 'draft' });
    await pressButton(page, 'Delete the draft');
    await page.getByText('Drop a folder of outputs here').waitFor();
    expect(await statusesOf(arena)).toEqual({});
    expect(errors).toEqual([]);
  });
});

it("sends a season's page ready packed, and never one that is out of date", async () => {
  const arena = await openArena();
  const pairs = Array.from({ length: 15 }, (_, at) => [`alder/${at}.md`, `birch/${at}.md`]);
  const folder = folderOf(Object.fromEntries(pairs.flat().map((path) => [`Sums/${path}`, 'Two'])));
  const { stderr } = await blindpick(['judge', `${folder}/Sums`, '--draft', '--url', arena.url], {
    ADMIN_TOKEN,
  });
  expect(stderr.match(/^Checking \d+/gm)).toHaveLength(10);
  const ask = () =>
    fetch(`${arena.url}/api/v1/seasons/sums`, { headers: { 'accept-encoding': 'gzip' } });
  expect((await ask()).status).toBe(404);
  for (const [step, status] of Object.entries({ open: 'open', close: 'closed' })) {
    await arena.admin('POST', `/seasons/sums/${step}`);
    const answer = await ask();
    // What is packed on its way out has no length beforehand.
    expect(Object.fromEntries(answer.headers)).toMatchObject({
      'content-encoding': 'gzip',
      'content-length': expect.any(String),
      'content-type': 'application/json; charset=utf-8',
    });
    expect((await answer.json()).status).toBe(status);
  }
});
