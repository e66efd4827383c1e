import { sql } from 'kysely';
import { expect, onTestFinished } from 'vitest';
import { startArena } from '../../server/app.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { ADMIN_TOKEN, clientFor } from './client.ts';
import { TestClock } from './clock.ts';
import { LIBRARY_MIRROR } from './mirror.ts';
import { anyStorage, serverStorage } from './storage.ts';

export const TEST_SETTINGS = { PORT: '0', ADMIN_TOKEN, LIBRARY_MIRROR };

/** The real wiring in this process, on an injected clock. It stops when the test ends. */
export async function openArena({
  storage,
  settings,
  clock = new TestClock(),
  hub = true,
  workers = true,
} = {}) {
  storage ??= await anyStorage();
  const logs = [];
  const arena = await startArena({
    settings: readSettings({ ...TEST_SETTINGS, ...storage, ...settings }),
    logTo: { write: (line) => logs.push(line) },
    clock,
    hub,
    workers,
  });
  onTestFinished(() => arena.stop());
  const query = async (text) => (await sql.raw(text).execute(arena.platform.database)).rows;
  /** As `expect.poll`, but each look steps the loops, for work that a slow loop does. */
  const stepUntil = (look) => expect.poll(() => (clock.step(), look()), { interval: 250 });
  return { ...arena, ...clientFor(arena.url), storage, clock, logs, query, stepUntil };
}

/** Two hubs and a worker on PostgreSQL and Redis, all starting at once. */
export async function openCluster({ settings, empty, clock = new TestClock() } = {}) {
  const shared = { storage: await serverStorage({ empty }), settings, clock };
  const [worker, ...hubs] = await Promise.all([
    openArena({ ...shared, hub: false }),
    openArena({ ...shared, workers: false }),
    openArena({ ...shared, workers: false }),
  ]);
  return { hubs, worker };
}

/** Every row of every table as text, to search for what must never be stored. */
export async function dumpDatabase(arena) {
  const tables = await arena.query(`select tablename from pg_tables where schemaname = 'public'`);
  const rows = tables.map(({ tablename }) => arena.query(`select t::text from "${tablename}" t`));
  return JSON.stringify(await Promise.all(rows));
}
