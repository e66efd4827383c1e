// A pick's median wait beside each public route, against picks alone just before it.
// One address asks as often as REQUESTS_PER_MINUTE allows, so a route with a lower limit of its
// own gets its whole minute's allowance at once. Votes and matchups come at their own limits.
import { fork } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout as delay } from 'node:timers/promises';
import { packagePath } from '../../server/platform/package-path.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { sampleFight } from '../../test/support/builds.ts';
import { ADMIN_TOKEN, clientFor, newPerson } from '../../test/support/client.ts';
import { launch, startPostgres } from '../../test/support/servers.ts';
import { cpuMeter } from './hub/meters.ts';
import { requestsFor, requireEveryRoute } from './public-routes/requests.ts';
import { figure, median, printTable, spreadOf, target } from './report.ts';

const PICK_EVERY_MS = 20;
/** Long enough to use up the credit that lets a page's first requests through without a rest. */
const LEAD_MS = 150;
const WINDOW_MS = 850;
const QUIET_MICROSECONDS = 20_000;
const MOST_TIMES = 2;
const CLASS = 30;
const CLASS_ROW = `A class of ${CLASS} downloads /data/votes.csv`;

const agent = new Agent({ keepAlive: true });

/** By a new voter. Not through `fetch`, whose own cost would hide a part of the hub's. */
async function pick({ url }, { fights }) {
  const headers = { ...newPerson(), 'content-type': 'application/json' };
  const fightId = fights[Math.floor(Math.random() * fights.length)].id;
  const body = { fightId, choice: Math.random() < 0.6 ? 'a' : 'b', pickId: randomUUID() };
  const asking = request(`${url}/api/v1/picks`, { method: 'POST', headers, agent });
  const [response] = await once(asking.end(JSON.stringify(body)), 'response');
  const answer = await json(response);
  if (!answer.counted) throw new Error(`A pick was not counted: ${JSON.stringify(answer)}`);
  return answer.receipt;
}

async function fillRecord(hub, ballots) {
  const goLive = () => hub.goLive(['dragon', 'pagoda', 'robot'].map((name) => sampleFight(name)));
  const closed = [];
  let receipts;
  while (closed.length < 3) {
    const edition = await goLive();
    for (let cast = 0; cast < ballots / 3; cast += 250) {
      receipts = await Promise.all(Array.from({ length: 250 }, () => pick(hub, edition)));
    }
    closed.push(edition);
  }
  const live = await goLive();
  // This waits for the bundles, whose publication would otherwise slow the first baseline.
  await hub.send('GET', '/data/bundles/index.json');
  return { closed, live, receipts: receipts.slice(0, 100) };
}

/** Picks go out on time whether or not earlier ones are answered, so a stall counts in full. */
async function waitsDuring(hub, live, work) {
  const waits = [];
  const timer = setInterval(() => {
    const sent = performance.now();
    waits.push(pick(hub, live).then(() => performance.now() - sent));
  }, PICK_EVERY_MS);
  await work.finally(() => clearInterval(timer));
  return Promise.all(waits);
}

/** A route can leave work behind, such as pictures to draw, which would slow the next baseline. */
async function untilQuiet(pid) {
  for (let tries = 0; tries < 200; tries++) {
    const cpu = await delay(100, cpuMeter(pid));
    if (cpu() < QUIET_MICROSECONDS) return;
  }
}

async function measure(hub, flood, { ballots, settings }) {
  const record = await fillRecord(hub, ballots);
  const routes = await requestsFor(hub, { ...record, settings });
  await requireEveryRoute(hub, routes);
  const sample = (work = delay(WINDOW_MS)) => waitsDuring(hub, record.live, work);
  const [waits, { url }] = [new Map(), hub];
  await sample();
  const beforeClass = median(await sample());

  const began = performance.now();
  const requests = Array(CLASS).fill({ path: '/data/votes.csv' });
  const downloading = flood('together', { url, person: newPerson(), requests });
  waits.set(CLASS_ROW, { alone: beforeClass, beside: median(await sample(downloading)) });
  const { statuses, whole } = await downloading;
  if (statuses[200] !== CLASS || whole !== CLASS) throw new Error('A download failed.');
  const classSeconds = (performance.now() - began) / 1000;

  // Or the first route would be charged for compiling the code that all of them share.
  const warming = { ...routes.get('GET /embed'), perMinute: settings.REQUESTS_PER_MINUTE };
  await flood('start', { url, person: newPerson(), ...warming });
  await sample(delay(4 * WINDOW_MS));
  await flood('stop');

  for (const [route, { status = 200, ...plan }] of routes) {
    if (!route.match(process.env.ROUTES)) continue;
    await untilQuiet(hub.pid);
    const alone = median(await sample());
    const person = newPerson();
    await flood('start', { url, person, perMinute: settings.REQUESTS_PER_MINUTE, ...plan });
    await delay(LEAD_MS);
    waits.set(route, { alone, beside: median(await sample()) });
    const answers = await flood('stop');
    const odd = Object.keys(answers).filter((code) => ![status, 429, 503].includes(Number(code)));
    if (odd.length > 0) throw new Error(`${route} answered ${JSON.stringify(answers)}.`);
    if (!answers[status]) console.log(`No answer from ${route} came within its second.`);
    // Last in that address's line, so that its work is over before the next route's begins.
    await hub.send('GET', '/api/v1/addresses', undefined, person);
  }
  return { waits, classSeconds };
}

async function onNewArena(storage, use) {
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-public-routes-'));
  const given = { PORT: '0', ADMIN_TOKEN, DATA_DIR, ...storage };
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

export default async function ({ quick }) {
  const ballots = quick ? 3000 : 30_000;
  const flooder = fork(new URL('public-routes/flood.ts', import.meta.url));
  async function flood(...order) {
    flooder.send(order);
    return (await once(flooder, 'message'))[0];
  }
  const postgres = await startPostgres();
  const runs = [];
  try {
    const databases = { PostgreSQL: { DATABASE_URL: postgres.url }, Embedded: {} };
    for (const [name, storage] of Object.entries(databases)) {
      const run = (hub, settings) => measure(hub, flood, { ballots, settings });
      runs.push({ name, ...(await onNewArena(storage, run)) });
    }
  } finally {
    flooder.disconnect();
    agent.destroy();
    await postgres.remove();
  }

  const ratioOf = ({ alone, beside }) => beside / alone;
  const ratios = (row) => runs.map(({ name, waits }) => [name, ratioOf(waits.get(row))]);
  const rows = [...runs[0].waits.keys()];
  printTable(
    rows.map((row) => ({ "A pick's wait, beside": row, ...Object.fromEntries(ratios(row)) })),
  );
  printTable(
    runs.map(({ name, waits }) => {
      const [route, wait] = [...waits].sort((one, other) => ratioOf(other[1]) - ratioOf(one[1]))[0];
      const worst = `${name}: the worst, ${route}, at ${figure(wait.beside)} ms`;
      return target.atMost(MOST_TIMES, worst, ratioOf(wait));
    }),
  );
  for (const { name, waits, classSeconds } of runs) {
    const all = [...waits.values()].map(ratioOf);
    const within = all.filter((ratio) => ratio <= MOST_TIMES).length;
    console.log(`${name}: ${within} of ${all.length} are within the target, at ${spreadOf(all)}.`);
    console.log(`${name}: all ${CLASS} downloads were whole after ${figure(classSeconds)} s.`);
  }
}
