// A pick's median wait beside each public route, against picks alone just before it.
// One address asks as often as REQUESTS_PER_MINUTE allows, so a route with a lower limit of its
// own gets its whole minute's allowance at once. Votes and matchups come at their own limits.
// `ROUTES` and `DATABASES` are patterns that narrow a run, as in `ROUTES=csv DATABASES=Embedded`.
import { setTimeout as delay } from 'node:timers/promises';
import { sampleFight } from '../../test/support/builds.ts';
import { newPerson } from '../../test/support/client.ts';
import { cpuMeter } from './hub/meters.ts';
import { onEachDatabase, pick, waitsDuring } from './public-routes/pick-waits.ts';
import { requestsFor, requireEveryRoute } from './public-routes/requests.ts';
import { figure, median, printTable, spreadOf, target } from './report.ts';

/** Lets a line of requests build up first. */
const LEAD_MS = 150;
const WINDOW_MS = 650;
const ALONE_MS = 250;
const BASELINES_POOLED = 3;
const QUIET_MICROSECONDS = 20_000;
const MOST_TIMES = 2;
/** One window is a small sample, so a route above this gets the median of three. */
const CLOSE_TIMES = 1.8;
const CLASS = 30;
const CLASS_ROW = `A class of ${CLASS} downloads /data/votes.csv`;

const ratioOf = ({ alone, beside }) => beside / alone;

async function fillRecord(hub, ballots) {
  const goLive = (...names) => hub.goLive(names.map((name) => sampleFight(name)));
  const closed = [];
  let receipts;
  while (closed.length < 3) {
    const edition = await goLive('dragon', 'pagoda', 'robot');
    for (let cast = 0; cast < ballots / 3; cast += 250) {
      receipts = await Promise.all(Array.from({ length: 250 }, () => pick(hub, edition)));
    }
    closed.push(edition);
  }
  // An edition has no results card while its builds are live again.
  const live = await goLive('balloon', 'ramen', 'rocket');
  // This waits for the bundles, whose publication would otherwise slow the first baseline.
  await hub.send('GET', '/data/bundles/index.json');
  return { closed, live, receipts: receipts.slice(0, 100) };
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
  const sample = (work) => waitsDuring(hub, record.live, work);
  const [waits, { url }] = [new Map(), hub];
  const perMinute = settings.REQUESTS_PER_MINUTE;

  const baselines = [];
  async function waitAlone() {
    await untilQuiet(hub.pid);
    baselines.push(await sample(delay(ALONE_MS)));
    return median(baselines.slice(-BASELINES_POOLED).flat());
  }

  async function besideRoute(route, { status = 200, ...plan }) {
    const alone = await waitAlone();
    const person = newPerson();
    await flood('start', { url, person, perMinute, ...plan });
    await delay(LEAD_MS);
    const beside = median(await sample(delay(WINDOW_MS)));
    const answers = await flood('stop');
    const odd = Object.keys(answers).filter((code) => ![status, 429, 503].includes(Number(code)));
    if (odd.length > 0) throw new Error(`${route} answered ${JSON.stringify(answers)}.`);
    // Last in that address's line, so that its work is over before the next route's begins.
    await hub.send('GET', '/api/v1/addresses', undefined, person);
    return { alone, beside, answered: answers[status] ?? 0 };
  }

  // Or the first route would be charged for compiling the code that all of them share.
  await flood('start', { url, person: newPerson(), perMinute, ...routes.get('GET /healthz') });
  await sample(delay(4 * WINDOW_MS));
  await flood('stop');
  while (baselines.length < BASELINES_POOLED - 1) await waitAlone();

  for (const [route, plan] of routes) {
    if (!route.match(process.env.ROUTES)) continue;
    const tries = [await besideRoute(route, plan)];
    const isClose = ratioOf(tries[0]) > CLOSE_TIMES;
    while (isClose && tries.length < 3) tries.push(await besideRoute(route, plan));
    tries.sort((one, other) => ratioOf(one) - ratioOf(other));
    waits.set(route, tries[tries.length >> 1]);
  }

  if (CLASS_ROW.match(process.env.ROUTES)) {
    const [alone, began] = [await waitAlone(), performance.now()];
    const requests = Array(CLASS).fill({ path: '/data/votes.csv' });
    const downloading = flood('together', { url, person: newPerson(), requests });
    waits.set(CLASS_ROW, { alone, beside: median(await sample(downloading)), answered: CLASS });
    const { statuses, whole } = await downloading;
    if (statuses[200] !== CLASS || whole !== CLASS) throw new Error('A download failed.');
    console.log(`${CLASS_ROW} in ${figure((performance.now() - began) / 1000)} s.\n`);
  }
  return { waits };
}

export default async function ({ quick }) {
  const ballots = quick ? 3000 : 30_000;
  const runs = await onEachDatabase((hub, flood, settings) =>
    measure(hub, flood, { ballots, settings }),
  );

  for (const { name, waits } of runs) {
    printTable(
      [...waits].map(([route, wait]) => ({
        [`${name}: a pick's median wait beside`]: route,
        ms: wait.beside,
        'Times that alone': ratioOf(wait),
        'Requests answered': wait.answered,
      })),
    );
  }
  printTable(
    runs.map(({ name, waits }) => {
      const [route, wait] = [...waits].sort((one, other) => ratioOf(other[1]) - ratioOf(one[1]))[0];
      const worst = `${name}: the worst, ${route}, at ${figure(wait.beside)} ms`;
      return target.atMost(MOST_TIMES, worst, ratioOf(wait));
    }),
  );
  for (const { name, waits } of runs) {
    const all = [...waits.values()].map(ratioOf);
    const within = all.filter((ratio) => ratio <= MOST_TIMES).length;
    console.log(`${name}: ${within} of ${all.length} are within the target, at ${spreadOf(all)}.`);
  }
}
