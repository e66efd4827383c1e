import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { SteadyClock } from '../../server/platform/clock.ts';
import { DAY, HOUR, MINUTE, SECOND } from '../../shared/platform/time.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { startProcess } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { TestClock } from '../support/clock.ts';
import { anyStorage, scratchFolder } from '../support/storage.ts';

/** A machine whose clocks a test moves, as setting the time, sleeping and waiting do. */
function machineUpFor(uptime) {
  const [wall, began] = [new TestClock(), performance.now()];
  let timer = 0;
  const clock = new SteadyClock({
    wall: () => wall.now(),
    timer: () => performance.now() + timer,
    uptime: () => performance.now() - began + uptime,
  });
  const sleep = (length) => void (wall.advance(length), (uptime += length));
  return {
    clock,
    behindBy: () => Math.round((wall.now() - clock.now()) / MINUTE) * MINUTE + 0,
    jump: (length) => wall.advance(length),
    sleep,
    wait: (length) => void (sleep(length), (timer += length)),
  };
}

async function scheduleIn(arena, length) {
  const { serverTime } = (await arena.connect()).snapshot;
  const revealAt = new Date(serverTime + length).toISOString();
  await arena.admin('POST', '/editions', {
    revealAt,
    fights: [smallFight(undefined, undefined, 'Secret')],
  });
  return async () => (await arena.read('/edition')).fights?.[0].prompt === 'Secret';
}

const alertsOf = async (arena) =>
  (await arena.admin('GET', '/alerts')).body.alerts.filter(({ key }) => key.startsWith('clock:'));

it.each([
  ['a jump forward', DAY, (machine) => machine.jump(DAY), DAY],
  ['a jump back', DAY, (machine) => machine.jump(-HOUR), -HOUR],
  [
    'a jump that is undone',
    DAY,
    (machine) => (machine.jump(DAY), machine.clock.now(), machine.jump(-DAY)),
    0,
  ],
  ['a sleep', DAY, (machine) => machine.sleep(9 * HOUR), 0],
  ['a sleep that ends in a jump', DAY, (machine) => (machine.sleep(HOUR), machine.jump(DAY)), DAY],
  ['the first correction after booting', MINUTE, (machine) => machine.jump(40 * DAY), 0],
])('holds back only what nothing explains: %s', (_name, uptime, act, expected) => {
  const machine = machineUpFor(uptime);
  act(machine);
  expect(machine.behindBy()).toBe(expected);
});

it('follows a small correction at once', () => {
  const { clock, jump } = machineUpFor(DAY);
  const before = clock.now();
  jump(4 * SECOND);
  expect(clock.now()).toBeGreaterThanOrEqual(before + 4 * SECOND);
});

it('reveals nothing early however long a jump lasts, and follows it once that is safe', async () => {
  const machine = machineUpFor(DAY);
  const arena = await openArena({ clock: machine.clock });
  const isRevealed = await scheduleIn(arena, 2 * HOUR);
  const viewer = await arena.connect();
  let passes = 0;
  arena.platform.activity.observer = (_kind, name) => (passes += Number(name === 'clock'));

  machine.jump(3 * DAY);
  await expect
    .poll(() => alertsOf(arena))
    .toMatchObject([{ message: expect.stringContaining('jumped 3 days forward') }]);
  machine.wait(HOUR);
  const before = passes;
  await expect.poll(() => passes).toBeGreaterThan(before + 1);
  expect([await isRevealed(), machine.behindBy()]).toEqual([false, 3 * DAY]);
  expect(viewer.all('snapshot')).toHaveLength(1);

  machine.wait(HOUR);
  await expect.poll(() => viewer.all('reveal').length).toBeGreaterThan(0);
  await expect.poll(machine.behindBy).toBe(0);
  const toldOf = () => viewer.last('snapshot').serverTime - viewer.snapshot.serverTime;
  await expect.poll(toldOf).toBeGreaterThanOrEqual(3 * DAY + 2 * HOUR);
});

it('catches up after a sleep, and follows a lasting jump back, telling viewers of both', async () => {
  const machine = machineUpFor(DAY);
  const arena = await openArena({ clock: machine.clock });
  const isRevealed = await scheduleIn(arena, 2 * HOUR);
  const viewer = await arena.connect();
  const hoursOn = () =>
    Math.floor((viewer.last('snapshot').serverTime - viewer.snapshot.serverTime) / HOUR);

  machine.sleep(3 * HOUR);
  await expect.poll(isRevealed).toBe(true);
  await expect.poll(hoursOn).toBe(3);
  expect(await alertsOf(arena)).toEqual([]);
  expect(arena.logs.join('')).toContain("The arena's clock moved 3 hours forward.");

  machine.jump(-2 * HOUR);
  await expect
    .poll(() => alertsOf(arena))
    .toMatchObject([{ message: expect.stringContaining('jumped 2 hours back') }]);
  machine.wait(15 * MINUTE);
  await expect.poll(hoursOn).toBe(1);
  const [{ id }] = (await arena.read('/edition')).fights;
  expect(await viewer.pick(id, 'a')).toMatchObject({ counted: true });
});

it('guards a real server', async () => {
  const preload = join(scratchFolder(), 'jump.cjs');
  writeFileSync(
    preload,
    `const [now, os] = [Date.now, require('node:os')];
    const { uptime } = os;
    os.uptime = () => uptime() + 3600;
    process.on('SIGUSR2', () => (Date.now = () => now() + ${3 * DAY}));`,
  );
  const settings = { PORT: '0', ADMIN_TOKEN, NODE_OPTIONS: `--require ${preload}` };
  const server = await startProcess(['serve', '--no-workers'], {
    ...(await anyStorage()),
    ...settings,
  });
  const isRevealed = await scheduleIn(server, DAY);
  server.child.kill('SIGUSR2');
  await expect.poll(() => alertsOf(server)).toHaveLength(1);
  expect(server.output()).toContain("The machine's clock jumped 3 days forward.");
  expect(await isRevealed()).toBe(false);
  // A jump is measured from two readings, so a pause between them leaves a few milliseconds over.
  expect((await server.connect()).snapshot.serverTime).toBeLessThan(Date.now() + MINUTE);
});
