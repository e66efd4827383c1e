// How long picks wait on a real arena, while another process floods it.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { packagePath } from '../../../server/platform/package-path.ts';
import { readSettings } from '../../../server/wiring/settings.ts';
import { ADMIN_TOKEN, clientFor, newPerson } from '../../../test/support/client.ts';
import { launch, startPostgres } from '../../../test/support/servers.ts';

const PICK_EVERY_MS = 20;

const agent = new Agent({ keepAlive: true });

/** By a new voter. Not through `fetch`, whose own cost would hide a part of the hub's. */
export async function pick({ url }, { fights }) {
  const headers = { ...newPerson(), 'content-type': 'application/json' };
  const fightId = fights[Math.floor(Math.random() * fights.length)].id;
  const body = { fightId, choice: Math.random() < 0.6 ? 'a' : 'b', pickId: randomUUID() };
  const asking = request(`${url}/api/v1/picks`, { method: 'POST', headers, agent });
  const [response] = await once(asking.end(JSON.stringify(body)), 'response');
  const answer = await json(response);
  if (!answer.counted) throw new Error(`A pick was not counted: ${JSON.stringify(answer)}`);
  return answer.receipt;
}

/** Picks go out on time whether or not earlier ones are answered, so a stall counts in full. */
export async function waitsDuring(hub, live, work) {
  const waits = [];
  const timer = setInterval(() => {
    const sent = performance.now();
    waits.push(pick(hub, live).then(() => performance.now() - sent));
  }, PICK_EVERY_MS);
  await work.finally(() => clearInterval(timer));
  return Promise.all(waits);
}

export async function onNewArena(settings, use) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-public-routes-'));
  const given = { PORT: '0', ADMIN_TOKEN, DATA_DIR, ...settings };
  const args = [packagePath('dist/server/cli/main.js'), 'serve'];
  const options = { cwd: DATA_DIR, env: { PATH: process.env.PATH, ...given } };
  const arena = await launch(process.execPath, args, /Blindpick is at (\S+)/, options);
  try {
    return await use({ ...clientFor(arena.match[1]), pid: arena.child.pid }, readSettings(given));
  } finally {
    await arena.stop();
    rmSync(DATA_DIR, { recursive: true });
  }
}

/** Gives what `measure` finds on each database that `DATABASES` matches, with its name. */
export async function onEachDatabase(measure) {
  const flooder = fork(new URL('flood.ts', import.meta.url));
  async function flood(...order) {
    flooder.send(order);
    return (await once(flooder, 'message'))[0];
  }
  const postgres = await startPostgres();
  const runs = [];
  try {
    const databases = { PostgreSQL: { DATABASE_URL: postgres.url }, Embedded: {} };
    for (const [name, storage] of Object.entries(databases)) {
      if (!name.match(process.env.DATABASES)) continue;
      const run = (hub, settings) => measure(hub, flood, settings);
      runs.push({ name, ...(await onNewArena(storage, run)) });
    }
  } finally {
    flooder.disconnect();
    agent.destroy();
    await postgres.remove();
  }
  return runs;
}
