import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { troublesOf } from '../../shared/shows/hosting.ts';
import { DAY, MINUTE } from '../../shared/platform/time.ts';
import { RETRIES_UNASKED } from '../../workers/shows/making.ts';
import { openArena } from '../support/arena.ts';
import { samplePath, smallFight, tower } from '../support/builds.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN, clientFor } from '../support/client.ts';
import { failure, playing, says, startProvider } from '../support/provider.ts';
import { freePort } from '../support/servers.ts';
import { openShow, showAt } from '../support/shows.ts';
import { scratchFolder } from '../support/storage.ts';
import { withRoster } from './roster.ts';

const svg = (fill) =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4" fill="${fill}"/></svg>`;

function folderWith(files) {
  const folder = scratchFolder();
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

const statuses = async (show) => (await show.host()).rounds.map(({ status }) => status);
const troubles = async (show) => troublesOf((await show.host()).unmade).join();
const POEM = { prompt: 'A poem', kind: 'text' };

describe('setting up a show', () => {
  it('takes pasted and archived rounds, and refuses bad ones by name, keeping nothing', async () => {
    const arena = await openArena();
    const [archived] = (await arena.read('/editions')).editions[0].fights;
    const [live] = (await arena.goLive([smallFight()])).fights;
    const pasted = (kind, ...answers) => ({
      prompt: 'A dot:\r\n  \u0000round',
      kind,
      builds: answers.map((answer, at) => ({ model: `chat ${at}`, answer })),
    });
    const good = pasted('drawing', `Sure!\n\`\`\`svg\n${svg('red')}\n\`\`\``, svg('blue'));
    const refusals = [
      [{ archived: live.id }, /Round 2: The archive has no fight/],
      [
        pasted('drawing', svg('red'), 'I cannot draw.'),
        /Round 2: chat 1: The answer holds no drawing/,
      ],
      [pasted('drawing', svg('red'), '<svg><g></svg>'), /Round 2: chat 1: its file/],
      [{ prompt: 'A dot' }, /Round 2: Two roster models are needed/],
      [{ prompt: 'A dot', bulids: [] }, /no field called bulids/],
      [smallFight('same', 'same'), /two different models/],
      [{ prompt: 'A dot', builds: [{ model: 'x' }, { model: 'y' }] }, /Round 2: x: It needs calls/],
    ];
    for (const [round, message] of refusals) {
      const { status, body } = await arena.admin('POST', '/shows', {
        title: 'No',
        rounds: [good, round],
      });
      expect([status, body.error.message]).toEqual([400, expect.stringMatching(message)]);
    }
    expect(
      await arena.query('select id from shows union all select hash from output_files'),
    ).toEqual([]);

    const voxels = pasted('voxels', ...[3, 4].map((blocks) => JSON.stringify(tower(blocks))));
    const show = await openShow(arena, { rounds: [good, { archived: archived.id }, voxels] });
    const played = [];
    for (let round = 0; round < 3; round++)
      played.push((await show.run('next', 'lock', 'result')).round);
    const blocks = ({ result }) => [result.a.blocks, result.b.blocks].sort();
    expect(played[0]).toMatchObject({ kind: 'drawing', result: { a: { builtBy: 'paste' } } });
    expect(played[0].prompt).toBe('A dot:\n  round');
    expect([played[1].prompt, blocks(played[1])]).toEqual([archived.prompt, blocks(archived)]);
    expect(blocks(played[2])).toEqual([3, 4]);
  });

  it('has roster models answer the host and the audience, and pays once over a rehearsal', async () => {
    const { arena, provider } = await withRoster(({ body, turn }) => {
      if (JSON.stringify(body.messages).includes('Impossible')) return failure(400, 'Refused.');
      return body.tools ? playing({ calls: [tower(5)] }, turn) : says('Here is a short poem.');
    });
    const rounds = [{ prompt: 'A tower' }, { prompt: 'Impossible', kind: 'text' }];
    const show = await openShow(arena, { rounds, suggestions: true });
    await expect.poll(() => statuses(show)).toEqual(['waiting', 'failed']);
    expect((await show.host()).rounds[1].failure).toMatch(/Two tries gave nothing/);

    const [ada, bo] = [await show.phone(), await show.phone()];
    const { suggestionId } = await ada.ask('show-suggest', { text: 'A poem on rain' });
    await bo.ask('show-suggest', { text: 'a poem on RAIN!' });
    await bo.ask('show-upvote', { suggestionId });
    expect(await bo.ask('show-suggest', { text: 'A fucking storm' })).toMatchObject({ held: true });
    expect((await bo.ask('show-suggest', { text: 'See www.example.com' })).ok).toBe(false);
    await expect
      .poll(() => ada.last('show-board')?.board)
      .toEqual([{ id: suggestionId, text: 'A poem on rain', votes: 2 }]);
    expect((await show.host()).board).toHaveLength(2);
    const approvals = [1, 2].map(() => show.send('approve', { suggestionId, kind: 'text' }));
    expect((await Promise.all(approvals)).map(({ status }) => status).sort()).toEqual([200, 409]);
    await expect.poll(() => statuses(show)).toEqual(['waiting', 'waiting', 'failed']);
    const paid = provider.requests.length;

    const rehearsal = await show.run('rehearse', 'next');
    await expect.poll(async () => (await show.host()).count.picks).toBeGreaterThan(0);
    expect((await show.run('lock', 'result')).podium).toHaveLength(2);
    const clean = await show.run('restart');
    expect(clean).toMatchObject({
      id: show.id,
      code: show.code,
      phase: 'lobby',
      rehearsal: false,
      rounds: 2,
      podium: [],
    });
    await expect.poll(() => ada.last('show').id).toBe(clean.id);
    expect(await statuses(show)).toEqual(['waiting', 'waiting', 'failed']);
    const { round } = await show.run('next', 'lock', 'result');
    expect(round.prompt).toBe('A poem on rain');
    expect(round.result).toMatchObject({ picks: { a: 0, b: 0 }, a: { costUsd: 0.01 } });
    expect(provider.requests).toHaveLength(paid);
    expect(await arena.read(`/show-results/${rehearsal.id}`)).toMatchObject({ rehearsal: true });
    expect((await arena.read('/show-results')).shows).toEqual([]);
  });

  it.each([
    ['the key is refused', failure(401, 'No such key.'), /refused the key/],
    ['the provider is failing', failure(503, 'Down.'), /provider is failing. 503 Down/],
  ])('holds a round while %s, says so, and goes on by itself', async (_, refusal, told) => {
    const { arena, provider } = await withRoster(() => refusal);
    const file = join(folderWith({ 'night.txt': 'A poem\nAn ode' }), 'night.txt');
    const flags = ['--kind', 'text', '--json', '--rehearse', '--url', arena.url];
    const { stdout, stderr } = await blindpick(['show', file, ...flags], { ADMIN_TOKEN });
    expect(stderr).toMatch(/Warning: 2 rounds on hold/);
    expect(stderr).toMatch(told);
    const show = showAt(arena, JSON.parse(stdout));
    await show.run('restart');
    expect(await troubles(show)).toMatch(told);

    provider.answer = () => says('A short poem.');
    arena.clock.advance(11 * MINUTE);
    await expect.poll(() => statuses(show)).toEqual(['waiting', 'waiting']);
    expect(await troubles(show)).toBe('');
  });

  it('holds a round while nothing listens at its provider, and asks again in a minute', async () => {
    const arena = await openArena();
    const models = [{ id: 'one' }, { id: 'other' }];
    const answer = ({ turn }) => playing({ calls: [tower(5)] }, turn);
    const shed = await startProvider({ models, answer, keyless: true });
    const moveTo = (baseUrl) =>
      arena.admin('POST', '/providers', { name: 'shed', baseUrl, free: true });
    await moveTo(shed.url);
    await arena.admin('POST', '/roster', { provider: 'shed', models: ['one', 'other'] });
    await moveTo(`http://127.0.0.1:${await freePort()}`);
    const show = await openShow(arena, { rounds: [{ prompt: 'A tower' }] });
    await expect.poll(() => troubles(show)).toMatch(/1 round on hold: shed .*not running/);
    await show.run('rehearse', 'restart');
    await moveTo(shed.url);
    arena.clock.advance(MINUTE);
    await expect.poll(() => statuses(show)).toEqual(['waiting']);
  });

  it('holds a round at a cap until the next day, through the finale of a rehearsal', async () => {
    // Shows may spend $0.80 of this cap: one answer stays under that, and a round's two pass it.
    const { arena } = await withRoster(() => says('A short poem.', { cost: 0.5 }), {
      DAILY_SPEND_USD: '2',
    });
    const show = await openShow(arena, { rounds: [POEM] });
    await expect.poll(() => statuses(show)).toEqual(['waiting']);
    await show.send('add', { round: POEM });
    await expect.poll(() => troubles(show)).toMatch(/1 round on hold: .*DAILY_SPEND_USD/);
    await show.run('rehearse', 'next', 'finish');
    arena.clock.advance(DAY);
    await expect.poll(async () => (await show.host()).unmade).toEqual([]);
    expect(await show.run('restart', 'next')).toMatchObject({ rounds: 2, round: POEM });
  });

  it('retries only the side that is missing, names no model, and gives up on a provider', async () => {
    const failing = (refusal) => (asked) =>
      asked.model === 'lab/birch' ? refusal : says('A short poem.');
    const { arena, provider } = await withRoster(failing(failure(400, 'lab/birch is gone.')));
    const show = await openShow(arena, { rounds: [POEM] });
    const { fightId } = (await show.host()).rounds[0];
    const retry = async (answer) => {
      provider.answer = answer;
      await show.send('retry', { fightId });
    };
    await expect.poll(() => troubles(show)).toMatch(/1 round failed: Two tries gave nothing/);
    expect(JSON.stringify(await show.host())).not.toMatch(/alder|birch/);
    const asked = provider.requests.length;
    expect((await show.send('skip', { fightId })).body.unmade).toEqual([]);
    await show.send('put-back', { fightId });
    await expect.poll(() => statuses(show)).toEqual(['failed']);
    expect(provider.requests).toHaveLength(asked);

    await retry(failing(failure(503)));
    for (let retries = 2; retries <= RETRIES_UNASKED; retries++) {
      await expect
        .poll(() => arena.query('select retries from show_rounds'))
        .toEqual([{ retries }]);
      await retry(provider.answer);
    }
    await expect.poll(() => troubles(show)).toMatch(/1 round failed: A provider is failing/);
    await retry(failing(failure(401)));
    await expect.poll(() => troubles(show)).toMatch(/1 round on hold/);
    await retry(() => says('A short poem.'));
    await expect.poll(() => statuses(show)).toEqual(['waiting']);
    expect(provider.requests.filter(({ model }) => model === 'lab/alder')).toHaveLength(1);
  });

  it('opens the sample from a bare command, and takes a folder or a file', async () => {
    const settings = { DATA_DIR: scratchFolder(), PORT: '0', ADMIN_TOKEN };
    const run = (...args) => blindpick(['show', '--json', ...args], settings);
    const first = JSON.parse((await run('--local')).stdout);
    let { serverPid } = first;
    onTestFinished(() => void process.kill(serverPid, 'SIGKILL'));
    const { round, ...view } = await showAt(clientFor(new URL(first.url).origin), first).run(
      'next',
    );
    expect(view).toMatchObject({ sample: true, rounds: 5 });

    process.kill(serverPid, 'SIGKILL');
    const afterCrash = await run('--local');
    const sample = JSON.parse(afterCrash.stdout);
    ({ serverPid } = sample);
    expect(afterCrash.stderr).toMatch(/"Sample show" is under way/);
    expect(sample).toMatchObject({ id: first.id, code: first.code, resumed: true });
    expect(new URL(sample.remote).hash).toBe(new URL(first.remote).hash);
    const arena = clientFor(new URL(sample.url).origin);
    expect(await showAt(arena, sample).pick(round.fightId, 'a')).toMatchObject({ counted: true });

    const builds = [1, 2].map((take) => ({
      model: `m${take}`,
      file: samplePath(`robot-${take}.json`),
    }));
    const folder = folderWith({
      'Our night/Model One/A fox.svg': svg('red'),
      'Our night/Model Two/a fox.SVG': svg('blue'),
      'Our night/Model Two/Lonely.svg': svg('green'),
      'broken/one/fox.svg': svg('pink'),
      'broken/two/fox.svg': 'no drawing',
      'evening.json': JSON.stringify({ rounds: [{ builds }] }),
    });
    const opened = async (path) =>
      showAt(arena, JSON.parse((await run(join(folder, path))).stdout)).run('next');
    expect(await opened('Our night')).toMatchObject({
      title: 'Our night',
      rounds: 1,
      round: { kind: 'drawing' },
    });
    expect(await opened('evening.json')).toMatchObject({
      title: 'evening',
      round: { kind: 'voxels' },
    });
    expect((await run(join(folder, 'broken'))).stderr).toMatch(
      /two\/fox.svg: .*\n1 problem. Nothing was changed/,
    );
    const again = async (...flags) =>
      JSON.parse((await run(join(folder, 'evening.json'), ...flags)).stdout).resumed;
    expect([await again(), await again('--new')]).toEqual([true, false]);
    expect((await arena.admin('GET', '/shows')).body.shows).toHaveLength(4);
  });
});
