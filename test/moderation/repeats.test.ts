import { writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { DAY, MINUTE, SECOND } from '../../shared/platform/time.ts';
import { ADDED_SECONDS } from '../../shared/shows/hosting.ts';
import { dumpDatabase, openArena } from '../support/arena.ts';
import { openPage, PHONE, pressButton } from '../support/browser.ts';
import { smallFight } from '../support/builds.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { describeWith } from '../support/programs.ts';
import { openShow, twoRounds } from '../support/shows.ts';
import { embeddedStorage, scratchFolder, serverStorage } from '../support/storage.ts';

const REVEAL_AT = '2040-01-01T18:00:00.000Z';
const EDITION = { revealAt: REVEAL_AT, fights: [smallFight()] };

const keyed = (key) => ({ 'idempotency-key': key });
const imports = (arena) =>
  arena.query(`select id, reveal_at from editions where origin = 'import'`);
const minutesLate = async (arena) =>
  ((await imports(arena))[0].revealAt - Date.parse(REVEAL_AT)) / MINUTE;
const isRepeat = ({ headers }) => headers.has('idempotent-replayed');

it('knows a key on every staff route that changes anything, but for those that take a file', async () => {
  const arena = await openArena({ workers: false });
  await arena.admin('POST', '/alerts/dismiss', { key: 'any' }, keyed('used'));
  const unguarded = [];
  for (const [path, methods] of Object.entries((await arena.read('/openapi.json')).paths)) {
    for (const [method, { 'x-role': role, parameters = [] }] of Object.entries(methods)) {
      if (!role || method === 'get') continue;
      const address = path.replace('/api/v1/admin', '');
      const { body } = await arena.admin(
        method,
        address.replace(/\{\w+\}/g, 'x'),
        {},
        keyed('used'),
      );
      const isGuarded = /key was already used/.test(body.error?.message);
      expect(
        parameters.some(({ name }) => name === 'Idempotency-Key'),
        path,
      ).toBe(isGuarded);
      if (!isGuarded) unguarded.push(address);
    }
  }
  expect(unguarded.sort()).toEqual([
    '/outputs/{kind}',
    '/outputs/{kind}/batch',
    '/outputs/{kind}/batch/check',
    '/outputs/{kind}/check',
    '/settings/logo',
  ]);
});

it('gives a repeat its first answer after a restart, keeps no password readable, and forgets', async () => {
  const first = await openArena({ storage: await embeddedStorage(), workers: false });
  const add = (arena, key, name = 'night') =>
    arena.admin('POST', '/moderators', { name, role: 'admin' }, keyed(key));
  expect((await add(first, 'k'.repeat(256))).body.error.message).toContain('at most 255');
  const added = await add(first, '"one"');
  const { password } = added.body;
  const stored = await dumpDatabase(first);
  for (const form of [password, Buffer.from(password).toString('hex')])
    expect(stored).not.toContain(form);
  await first.stop();

  const arena = await openArena({ storage: first.storage, clock: first.clock, workers: false });
  const again = await add(arena, 'one');
  expect([again.status, again.body]).toEqual([201, added.body]);
  expect([added, again].map(isRepeat)).toEqual([false, true]);
  expect(await arena.query('select from audit_log')).toHaveLength(1);

  // Another sender's key is their own, and a refusal does not use a key up.
  const asNight = { ...keyed('one'), authorization: `Bearer ${password}` };
  const addAsNight = (name) => arena.admin('POST', '/moderators', { name, role: 'admin' }, asNight);
  expect((await addAsNight('night')).body.error.message).toContain('There is an account');
  expect((await addAsNight('day')).status).toBe(201);

  arena.clock.advance(DAY);
  expect((await add(arena, 'one')).body.error.message).toContain('There is an account');
});

it('makes no duplicate of an edition that is sent twice with no key, but obeys a second delay', async () => {
  const arena = await openArena({ workers: false });
  const post = (path, body) => arena.admin('POST', path, body);
  const [made, twin] = await Promise.all([1, 2].map(() => post('/editions', EDITION)));
  expect([twin.body, await imports(arena)]).toMatchObject([made.body, [{ id: made.body.id }]]);
  for (let times = 0; times < 2; times++)
    await post(`/editions/${made.body.id}/delay`, { minutes: 10 });
  expect(await minutesLate(arena)).toBe(20);

  const revealNow = async () =>
    (await post('/editions', { ...EDITION, revealAt: '2000-01-01T00:00:00Z' })).body.id;
  // To run the live edition again is a thing that an operator can mean.
  expect(await revealNow()).not.toBe(await revealNow());
});

it('makes a show once for each key', async () => {
  const arena = await openArena({ workers: false });
  const order = { title: 'Meetup', rounds: twoRounds() };
  const make = async (key) => (await arena.admin('POST', '/shows', order, keyed(key))).body;
  const made = await make('one');
  expect(await make('one')).toEqual(made);
  expect((await make('two')).code).not.toBe(made.code);
});

/** Passes requests on to the arena. While it is `losing`, it hangs up in place of each answer. */
async function lossyProxy({ url }) {
  const server = createServer(async (request, response) => {
    const { method, headers } = request;
    const answer = await fetch(url + request.url, { method, headers, body: await buffer(request) });
    const text = await answer.text();
    if (proxy.losing) return void response.destroy();
    response.writeHead(answer.status, Object.fromEntries(answer.headers)).end(text);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  onTestFinished(() => void server.close());
  const proxy = { url: `http://127.0.0.1:${server.address().port}`, losing: false };
  return proxy;
}

it('lets a command be run again after a lost answer', async () => {
  const arena = await openArena({ workers: false });
  const [proxy, cwd] = [await lossyProxy(arena), scratchFolder()];
  writeFileSync(join(cwd, 'edition.json'), JSON.stringify(EDITION));
  const run = (...words) =>
    blindpick(['edition', ...words, '--url', proxy.url], { ADMIN_TOKEN }, { cwd });
  const DONE = { code: 0, stderr: expect.stringContaining('not done a second time') };
  proxy.losing = true;
  await run('import', 'edition.json');
  proxy.losing = false;
  expect(await run('import', 'edition.json')).toMatchObject(DONE);
  const [{ id }, ...others] = await imports(arena);
  expect(others).toEqual([]);

  proxy.losing = true;
  expect((await run('delay', id, '10')).code).toBe(1);
  proxy.losing = false;
  expect([await run('delay', id, '10'), await minutesLate(arena)]).toMatchObject([DONE, 10]);
  await run('delay', id, '10');
  expect(await minutesLate(arena)).toBe(20);
  await run('import', 'edition.json');
  expect(await imports(arena)).toHaveLength(2);
});

it('pulls a fight again after a pull whose answer was lost, and a put-back', async () => {
  const arena = await openArena({ workers: false });
  const [{ id }] = (await arena.goLive([smallFight()])).fights;
  const [proxy, cwd] = [await lossyProxy(arena), scratchFolder()];
  const run = (verb, flag = '--note') =>
    blindpick(['edition', verb, id, flag, 'Foul', '--url', proxy.url], { ADMIN_TOKEN }, { cwd });
  const liveFights = async () => (await arena.read('/edition')).fights.length;
  proxy.losing = true;
  expect([(await run('pull')).code, await liveFights()]).toEqual([1, 0]);
  proxy.losing = false;
  expect([(await run('put-back', '--reason')).code, await liveFights()]).toEqual([0, 1]);
  expect([(await run('pull')).code, await liveFights()]).toEqual([0, 0]);
});

describeWith(['initdb', 'redis-server'], 'a repeat that reaches another hub', () => {
  it('waits for the first, and is not done blindly if that was cut short', async () => {
    const options = { storage: await serverStorage(), workers: false };
    const hubs = await Promise.all([openArena(options), openArena(options)]);
    const holder = new pg.Client(options.storage.DATABASE_URL);
    await holder.connect();
    onTestFinished(() => holder.end());
    const WAITING = `from pg_stat_activity where datname = current_database()
      and wait_event = 'advisory'`;

    /** Sends a command to each hub, the second while the first waits for the schedule's lock. */
    async function overlap(key, path, body, { isCut = false } = {}) {
      await holder.query(`begin; select pg_advisory_xact_lock(hashtext('schedule'))`);
      const first = hubs[0].admin('POST', path, body, keyed(key));
      await expect.poll(() => hubs[0].query(`select ${WAITING}`)).toHaveLength(1);
      const second = hubs[1].admin('POST', path, body, keyed(key));
      if (isCut) await hubs[0].query(`select pg_cancel_backend(pid) ${WAITING}`).then(() => first);
      await holder.query('commit');
      return Promise.all([first, second]);
    }

    // An edition is stored with its answer, so one without an answer was surely not made.
    const [lost, made] = await overlap('one', '/editions', EDITION, { isCut: true });
    expect([lost.status, made.status]).toEqual([503, 201]);
    expect(await imports(hubs[0])).toHaveLength(1);

    const delay = [`/editions/${made.body.id}/delay`, { minutes: 10 }];
    const [first, second] = await overlap('two', ...delay);
    expect([second.body, isRepeat(second)]).toEqual([first.body, true]);
    const [, doubted] = await overlap('three', ...delay, { isCut: true });
    expect(doubted.body.error).toMatchObject({
      retry: false,
      message: expect.stringMatching(/cut short/),
    });
    expect(await minutesLate(hubs[0])).toBe(10);
  });
});

it("moves a studio's room on once for one key", async () => {
  const arena = await openArena({ workers: false });
  await arena.goLive([smallFight(), smallFight(), smallFight()]);
  const order = { key: 'a'.repeat(32), command: { action: 'next' } };
  const next = async (key) =>
    (await arena.post('/studio/commands', order, keyed(key))).body.version;
  expect([await next('one'), await next('one'), await next('two')]).toEqual([1, 1, 2]);
});

describeWith(['chromium'], "a show's remote", () => {
  it('adds time once when it is pressed again after a lost answer and a reload', async () => {
    const arena = await openArena({ workers: false });
    const show = await openShow(arena, { seconds: 600 });
    const { closesAt } = (await show.run('next')).round;
    const added = async () =>
      (new Date((await show.view()).round.closesAt) - new Date(closesAt)) / SECOND / ADDED_SECONDS;
    const { page, errors } = await openPage(PHONE);
    let isLosing = true;
    await page.routeWebSocket(/socket\.io/, (socket) => {
      const hub = socket.connectToServer();
      socket.onMessage((message) => {
        if (isLosing && message.includes('command-show')) hub.onMessage(() => undefined);
        hub.send(message);
      });
    });
    await page.goto(arena.url + show.remote);
    const addTime = () => pressButton(page, `Add ${ADDED_SECONDS} s`);
    await addTime();
    await expect.poll(added).toBe(1);
    isLosing = false;
    await page.reload();
    await addTime();
    await page.getByText('not done a second time').waitFor();
    expect(await added()).toBe(1);
    await addTime();
    await expect.poll(added).toBe(2);
    expect(errors).toEqual([]);
  });
});
