import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  mkdtempSync,
  openSync,
  readdirSync,
  rmSync,
  statfsSync,
  truncateSync,
} from 'node:fs';
import { randomBytes, randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { beforeEach, expect, it, onTestFinished } from 'vitest';
import { DiskBlobs } from '../../server/platform/blobs/disk.ts';
import { packagePath } from '../../server/platform/package-path.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { blindpick } from '../support/cli.ts';
import { clientFor, newPerson } from '../support/client.ts';
import { describeWith } from '../support/programs.ts';
import { freePort, launch, queryAt, startPostgres, unprivileged } from '../support/servers.ts';
import { scratchFolder, serverStorage } from '../support/storage.ts';

const MEGABYTE = 2 ** 20;
const MOUNT = ['--user', '--map-root-user', '--mount', 'sh', '-c'];

beforeEach(({ skip }) => {
  const trial = [...MOUNT, 'mount -t tmpfs tmpfs "$0"', tmpdir()];
  const { status } = spawnSync('unshare', trial, unprivileged());
  skip(status !== 0, 'a small disk needs Linux with user namespaces, to mount it in');
});

/** Mounted in a namespace of its own, so that it is gone with the process that holds it. */
async function smallDisk(megabytes, owner = {}) {
  const point = mkdtempSync(join(tmpdir(), 'blindpick-disk-'));
  chmodSync(point, 0o777);
  const script = `mount -t tmpfs -o size=${megabytes}m tmpfs "$0" && echo mounted && exec sleep 900`;
  const holder = await launch('unshare', [...MOUNT, script, point], /mounted/, owner);
  onTestFinished(() => holder.stop('SIGKILL').then(() => rmSync(point, { recursive: true })));
  const folder = `/proc/${holder.child.pid}/root${point}`;
  const filler = join(folder, 'filler');
  return {
    folder,
    fill(leaving = 0) {
      const { bavail, bsize } = statfsSync(folder);
      // It writes until it has this much or the disk is full.
      const size = `count=${bavail * bsize - leaving}`;
      spawnSync('dd', ['if=/dev/zero', `of=${filler}`, 'bs=1M', 'iflag=count_bytes', size], owner);
    },
    free: () => rmSync(filler),
  };
}

const statusOf = async (arena, path) => (await arena.send('GET', path)).status;
const health = async (arena) => [
  await statusOf(arena, '/healthz'),
  await statusOf(arena, '/readyz'),
];

/** Picks until one is refused, frees the disk, and resends that pick as the site would. */
async function pickThroughOutage(arena, disk, fightId) {
  const acknowledged = [];
  let last;
  while (!last?.answers.some(({ error }) => error)) {
    const picks = Array.from({ length: 10 }, () => [fightId, 'a', newPerson(), randomUUID()]);
    last = { picks, answers: await Promise.all(picks.map((pick) => arena.pick(...pick))) };
    acknowledged.push(...last.answers.filter(({ counted }) => counted));
  }
  const refused = last.picks.filter((_, index) => last.answers[index].error);
  expect(last.answers.find(({ error }) => error).error).toMatchObject({
    code: 'unavailable',
    retry: true,
  });
  await expect.poll(() => health(arena)).toEqual([200, 503]);

  disk.free();
  await expect.poll(() => health(arena)).toEqual([200, 200]);
  for (const pick of refused) expect(await arena.pick(...pick)).toMatchObject({ counted: true });
  return acknowledged.length + refused.length;
}

const ballotsOn = async (arena, id) =>
  (await arena.query(`select from ballots where fight_id = '${id}'`)).length;

/** Leaves the embedded database at the start of its last log file, with no older one to reuse. */
async function useUpLogFiles({ query }) {
  await query('set wal_recycle = off');
  const spare = `select from pg_ls_waldir() where name > pg_walfile_name(pg_current_wal_insert_lsn())`;
  do await query(`select pg_switch_wal(), pg_logical_emit_message(true, '', 'x')`);
  while ((await query(spare)).length > 0);
  await query('checkpoint');
}

it('recovers the embedded database, whether its rows or its log ran out of room', async () => {
  const disk = await smallDisk(200);
  const arena = await openArena({ storage: { DATA_DIR: disk.folder }, workers: false });
  const [{ id }] = (await arena.goLive([smallFight()])).fights;
  await expect.poll(() => health(arena)).toEqual([200, 200]);

  await useUpLogFiles(arena);
  disk.fill(200_000);
  expect(await health(arena)).toEqual([200, 503]);
  let picks = await pickThroughOutage(arena, disk, id);
  expect(await ballotsOn(arena, id)).toBe(picks);

  // Padding brings the log to the end of its file, so that it is a pick that needs the next.
  await useUpLogFiles(arena);
  disk.fill(8 * MEGABYTE);
  const used = `(pg_current_wal_insert_lsn() - '0/0') % ${16 * MEGABYTE}`;
  // Each page of the log also has a header, which takes 0.3%.
  const padding = `((${16 * MEGABYTE} - ${used}) * 0.997 - 30000)::int`;
  await arena.query(`select pg_logical_emit_message(true, '', repeat('x', ${padding}))`);
  picks += await pickThroughOutage(arena, disk, id);
  expect(arena.logs.join('')).toMatch(/pg_wal.*crashed[^]*has recovered/);
  expect(await ballotsOn(arena, id)).toBe(picks);

  // What is left of a transaction that crashed must not run on the recovered database.
  await useUpLogFiles(arena);
  disk.fill(8 * MEGABYTE);
  const broken = arena.platform.database.transaction().execute(async (transaction) => {
    const overflow = sql`select pg_logical_emit_message(true, '', repeat('x', 30000000))`;
    await expect(overflow.execute(transaction)).rejects.toThrow('No space left');
    await sql`delete from arena_values`.execute(transaction);
  });
  await expect(broken).rejects.toThrow('has crashed');

  // It stops while the disk is full, says why it cannot start, and then starts whole.
  await arena.stop();
  disk.free();
  disk.fill();
  const { code, stderr } = await blindpick(['serve'], { ...arena.storage, PORT: '0' });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/^Cannot open .* disk is full.*\n$/)]);
  disk.free();
  expect(await ballotsOn(await openArena({ storage: arena.storage, workers: false }), id)).toBe(
    picks,
  );
});

it('keeps no part of a blob that did not fit, and takes it later', async () => {
  const disk = await smallDisk(4);
  const [blobs, bytes] = [new DiskBlobs(join(disk.folder, 'blobs')), randomBytes(MEGABYTE)];
  disk.fill(200_000);
  await expect(blobs.put(bytes)).rejects.toThrow('ENOSPC');
  const entries = readdirSync(join(disk.folder, 'blobs'), { recursive: true, withFileTypes: true });
  expect(entries.filter((entry) => entry.isFile())).toEqual([]);
  disk.free();
  const stored = await (await blobs.open(await blobs.put(bytes))).toArray();
  expect(Buffer.concat(stored).equals(bytes)).toBe(true);
});

describeWith(['initdb', 'redis-server'], 'on PostgreSQL', () => {
  it('is not ready while the tables have no room, and loses no pick', async () => {
    const disk = await smallDisk(60, unprivileged());
    const postgres = await startPostgres();
    onTestFinished(() => postgres.remove());
    execFileSync('mkdir', [join(disk.folder, 'tables')], unprivileged());
    await queryAt(postgres.url, `create tablespace small location '${disk.folder}/tables'`);
    await queryAt(postgres.url, 'create database arena tablespace small');
    const storage = {
      DATA_DIR: scratchFolder(),
      DATABASE_URL: postgres.url.replace(/postgres$/, 'arena'),
    };
    const arena = await openArena({ storage, workers: false });
    const [{ id }] = (await arena.goLive([smallFight()])).fights;
    await expect.poll(() => health(arena)).toEqual([200, 200]);

    disk.fill(200_000);
    await expect.poll(() => health(arena)).toEqual([200, 503]);
    const picks = await pickThroughOutage(arena, disk, id);
    expect(await ballotsOn(arena, id)).toBe(picks);
  });

  it('outlives a log file that has no room', async () => {
    const disk = await smallDisk(1);
    const stdio = ['ignore', 'pipe', openSync(join(disk.folder, 'log'), 'a')];
    const env = { ...(await serverStorage()), PORT: String(await freePort()) };
    const args = [packagePath('dist/server/cli/main.js'), 'serve', '--no-workers'];
    const server = spawn(process.execPath, args, { cwd: env.DATA_DIR, env, stdio });
    onTestFinished(() => void server.kill('SIGKILL'));
    await once(server.stdout, 'data');
    // Or the file's last block would still have room.
    truncateSync(join(disk.folder, 'log'));
    disk.fill();
    // A header from a proxy that is not trusted is worth a line in the log.
    const hub = clientFor(`http://127.0.0.1:${env.PORT}`);
    await hub.send('GET', '/api/v1/rules', undefined, newPerson());
    expect(await statusOf(hub, '/healthz')).toBe(200);
  });
});
