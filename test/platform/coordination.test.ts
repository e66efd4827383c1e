import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { writeValue } from '../../server/platform/arena-values.ts';
import { CATCH_UP_MS } from '../../server/platform/changes.ts';
import { quietly } from '../../server/platform/database/writes.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { BriefLease } from '../../server/platform/lease.ts';
import { Loop } from '../../server/platform/loop.ts';
import { openPlatform } from '../../server/platform/platform.ts';
import { relayChanges } from '../../server/platform/relay.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { HOUR, SECOND } from '../../shared/platform/time.ts';
import { openArena } from '../support/arena.ts';
import { newPerson } from '../support/client.ts';
import { TestClock } from '../support/clock.ts';
import { describeWith } from '../support/programs.ts';
import { anyStorage, serverStorage } from '../support/storage.ts';

async function open(storage, clock = new TestClock()) {
  const platform = await openPlatform({
    settings: readSettings(storage),
    clock,
    logTo: { write() {} },
  });
  onTestFinished(() => platform.lifetime.end());
  await relayChanges(platform);
  return platform;
}

it('renews a lease while its work runs, and stops the work once the lease is lost', async () => {
  const platform = await open(await anyStorage());
  const { database, clock } = platform;
  const renewals = vi.spyOn(globalThis, 'setInterval');
  onTestFinished(() => renewals.mockRestore());
  const signals = [];
  const work = (signal) => (signals.push(signal), once(signal, 'abort'));
  const lease = () =>
    database.selectFrom('leases').selectAll().where('name', '=', 'job').executeTakeFirst();
  const [first, second] = [new Jobs(platform, 1), new Jobs(platform, 1)];

  first.offer('job', work);
  await expect.poll(() => signals).toHaveLength(1);
  const [renew] = renewals.mock.calls.find(([, everyMs]) => everyMs === 10 * SECOND);
  const taken = await lease();
  clock.advance(50 * SECOND);
  renew();
  await expect
    .poll(async () => (await lease()).expiresAt - taken.expiresAt)
    .toBeGreaterThanOrEqual(50 * SECOND);
  expect([(await lease()).holder, signals[0].aborted]).toEqual([taken.holder, false]);

  // As after a long pause of the first holder's process.
  clock.advance(HOUR);
  second.offer('job', work);
  await expect.poll(() => signals).toHaveLength(2);
  renew();
  await expect.poll(() => signals[0].aborted).toBe(true);
  expect(signals[1].aborted).toBe(false);
  expect((await lease()).holder).not.toBe(taken.holder);
});

it('lets a loop sleep until a write, its alarm or the time to catch up', async () => {
  const platform = await open(await anyStorage());
  const { database, clock } = platform;
  let [passes, plan] = [0, () => {}];
  const options = { name: 'sleeper', everyMs: HOUR, sleeps: true };
  const loop = new Loop(platform, options, async (alarm) => (passes++, plan(alarm)));
  /** Whether the loop makes a pass at its next tick, after this has happened. */
  async function wakesAfter(event, nextPlan = () => {}) {
    plan = nextPlan;
    await loop.run();
    await event();
    const earlier = passes;
    clock.step();
    await new Promise(setImmediate);
    return passes > earlier;
  }
  const inTransaction = (work) => () => database.transaction().execute(work);
  const lockAll = (own) => own.selectFrom('arenaValues').selectAll().forUpdate().execute();
  const later = (milliseconds) => () => clock.advance(milliseconds);
  const soon = (alarm) => alarm.at(0, clock.now() + CATCH_UP_MS / 2);

  expect(await wakesAfter(() => writeValue(database, 'name', 'one'))).toBe(true);
  expect(await wakesAfter(inTransaction((own) => writeValue(own, 'name', 'two')))).toBe(true);
  expect(await wakesAfter(inTransaction(lockAll))).toBe(false);
  expect(await wakesAfter(() => writeValue(quietly(database), 'name', 'three'))).toBe(false);
  expect(
    await wakesAfter(() => database.deleteFrom('leases').where('name', '=', '').execute()),
  ).toBe(false);
  expect(await wakesAfter(later(0), soon)).toBe(false);
  expect(await wakesAfter(later(CATCH_UP_MS / 2), soon)).toBe(true);
  expect(await wakesAfter(later(CATCH_UP_MS))).toBe(true);
  expect(await wakesAfter(later(-HOUR))).toBe(true);
  expect(await wakesAfter(later(0), () => writeValue(database, 'name', 'during'))).toBe(true);
  expect(await wakesAfter(later(0), () => Promise.reject(new Error('Failed.')))).toBe(true);
});

it('lets every frequent loop of an arena that nobody uses fall asleep', async () => {
  // The clock stands still, so nothing comes due however long this takes. Rare loops may poll.
  const clock = new TestClock();
  const [now, every] = [clock.now(), clock.every.bind(clock)];
  clock.now = () => now;
  clock.every = (everyMs, tick) => every(everyMs, everyMs < 30 * SECOND ? tick : () => {});
  const { platform } = await openArena({ clock });
  const queries = vi.spyOn(platform.database.getExecutor(), 'executeQuery');
  // Many rounds, since a loop that is awake is silent while it rests or waits for an answer.
  const queriesInManyRounds = async () => {
    queries.mockClear();
    for (let round = 0; round < 30; round++) await delay(50, clock.step());
    return queries.mock.calls.map(([{ sql }]) => sql);
  };
  await expect.poll(queriesInManyRounds).toEqual([]);
});

it('lets a new prompt and its upvotes wake only the loops that ask for prompts', async () => {
  const arena = await openArena({ workers: false });
  const suggest = async (text) => (await arena.post('/prompts', { text })).body.prompt;
  // The day's first voter makes its secret, which is an ordinary write.
  const { id } = await suggest('A windmill');
  const clock = Object.assign(new TestClock(), { now: () => 0 });
  const woken = [];
  const loops = Object.entries({ other: [], asking: ['prompts'] }).map(([name, wakesOn]) => {
    const options = { name, everyMs: 2 ** 30, sleeps: true, wakesOn };
    return new Loop({ ...arena.platform, clock }, options, async () => woken.push(name));
  });
  await Promise.all(loops.map((loop) => loop.run()));
  woken.length = 0;
  await suggest('A lighthouse');
  expect((await arena.post(`/prompts/${id}/upvote`, {}, newPerson())).body.counted).toBe(true);
  await delay(0, clock.step());
  expect(woken).toEqual(['asking']);
});

describeWith(['initdb', 'redis-server'], 'a brief lease', () => {
  it('stays with a busy holder, and passes on when that one falls silent or ends', async () => {
    let now = Date.now();
    const [storage, clock] = [
      await serverStorage(),
      Object.assign(new TestClock(), { now: () => now }),
    ];
    const platforms = await Promise.all([open(storage, clock), open(storage, clock)]);
    const [first, second] = platforms.map((platform) => new BriefLease(platform, 'work'));
    for (let burst = 0; burst < 5; burst++, now += SECOND)
      expect([await first.keep(), await second.keep()]).toEqual([true, false]);
    now += 3 * SECOND;
    expect([await second.keep(), await first.keep()]).toEqual([true, false]);
    await platforms[1].lifetime.end();
    expect(await first.keep()).toBe(true);
  });
});

describeWith(['initdb', 'redis-server'], 'a change in another process', () => {
  it('arrives without Redis, even from a process that ends at once', async () => {
    const storage = { ...(await serverStorage()), REDIS_URL: undefined };
    const [here, there] = await Promise.all([open(storage), open(storage)]);
    const heard = [];
    for (const topic of ['anything', 'alerts', 'ballots'])
      here.changes.listen(topic, () => heard.push(topic));
    await writeValue(there.database, 'name', 'value');
    there.changes.announce('alerts');
    await there.lifetime.end();
    await expect.poll(() => new Set(heard)).toEqual(new Set(['anything', 'alerts']));
  });

  it('arrives by Redis before the poll, and only under its own topic', async () => {
    const storage = await serverStorage();
    const neverTicking = Object.assign(new TestClock(), { every: () => () => {} });
    const [here, there] = await Promise.all([open(storage, neverTicking), open(storage)]);
    const passes = { alerts: 0, ballots: 0 };
    for (const topic of ['alerts', 'ballots']) {
      new Loop(here, { name: topic, everyMs: HOUR, topics: [topic] }, async () => passes[topic]++);
    }
    // Announced again and again, since a notice from before the subscription is lost.
    await expect.poll(() => (there.changes.announce('ballots'), passes.ballots)).toBeGreaterThan(0);
    expect(passes.alerts).toBe(0);
  });
});
