import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { packagePath } from '../../../server/platform/package-path.ts';
import { figure, printTable, target } from '../report.ts';
import { durablePostgres, SAMPLE_FIGHTS } from './contenders.ts';
import { recordVisit, saveFiles } from './first-visit.ts';
import { cpuMeter, inTurns, now, percentile, ratios, residentBytes } from './meters.ts';
import { lastRelease, serve } from './releases.ts';

const IN_TIME_MS = 1000;
/** More would use up one process's open files. */
const STRANGERS_PER_PROCESS = 5000;

/** A new server, started as `npm start` does. */
async function startArena(rig, { root = packagePath(), embedded }) {
  const postgres = embedded ? undefined : await durablePostgres(rig);
  const server = await serve(rig, root, postgres && { DATABASE_URL: postgres.url });
  const visit = await recordVisit(server);
  return { ...server, postgres, visit };
}

/** What a socket hears of one edition, from its announcement to the answer to a pick. */
async function recordShow(arena) {
  await arena.schedule(now() + 3000, SAMPLE_FIGHTS);
  await delay(1000);
  const socket = io(arena.url, { transports: ['websocket'] });
  const [snapshot] = await once(socket, 'snapshot');
  await once(socket, 'reveal');
  const edition = await arena.read('/edition');
  const pick = { fightId: edition.fights[0].id, choice: 'a', pickId: randomUUID() };
  const answer = await socket.emitWithAck('pick', pick);
  socket.close();
  return { snapshot, live: { edition }, answer };
}

/** It is given Blindpick's very files and messages. */
async function startUsualStack(rig) {
  const model = await startArena(rig, {});
  const { visit, root } = model;
  const show = await recordShow(model);
  const replays = show.live.edition.fights.map(({ replay }) => ({ path: replay }));
  const files = await saveFiles(rig, model, [
    visit.page,
    ...visit.named,
    ...visit.later,
    ...replays,
  ]);
  await Promise.all([model.stop(), model.postgres.stop('SIGQUIT')]);
  const postgres = await durablePostgres(rig);
  const { api, pid, stop } = await rig.start('usual-stack', 'all');
  const url = await api.listen(postgres.url, files, show);
  return { url, root, pid, stop, postgres, visit, schedule: (revealAt) => api.schedule(revealAt) };
}

/** Arrivals, the reveal, and three picks each. CPU is all that the server and its database use. */
export async function evening(rig, { usual, viewers, arrivingMs, bare, ...arena }) {
  const server = await (usual ? startUsualStack(rig) : startArena(rig, arena));
  const { url, visit, postgres } = server;
  const crowds = [];
  while (crowds.length < viewers / STRANGERS_PER_PROCESS) crowds.push(await rig.start('strangers'));
  await Promise.all(crowds.map(({ api }) => api.load(server.root)));

  const opensAt = now() + 3000;
  const revealAt = opensAt + arrivingMs;
  const editionId = await server.schedule(revealAt, SAMPLE_FIGHTS);
  await delay(opensAt - now());

  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, residentBytes(server.pid))), 100);
  const meters = [server.pid, ...(postgres ? [postgres.pid()] : [])].map(cpuMeter);
  const cpuMsEach = () => meters.reduce((sum, read) => sum + read(), 0) / viewers / 1000;
  const arrivalMs = delay(arrivingMs, undefined).then(cpuMsEach);
  const plan = { url, visit, editionId, bare, opensAt, revealAt, viewers: viewers / crowds.length };
  const parts = await Promise.all(
    crowds.map(({ api }, at) => api.spendEvening({ ...plan, first: at * STRANGERS_PER_PROCESS })),
  );
  const cpuMs = cpuMsEach();
  clearInterval(sampling);
  await Promise.all([...crowds, server].map(({ stop }) => stop()));
  await postgres?.stop('SIGQUIT');

  const all = (key) => parts.flatMap((part) => part[key]);
  for (const failure of new Set(all('failures'))) console.log(`A viewer failed: ${failure}`);
  const [watchingMs, pickMs] = [all('watchingAt').map((at) => at - revealAt), all('pickMs')];
  // The whole measure takes many minutes, so it says how far it is.
  console.error(`${pickMs.length} picks were counted, at ${figure(cpuMs)} ms of CPU a viewer.`);
  return {
    watching: watchingMs.filter((ms) => ms <= IN_TIME_MS).length,
    lastMs: percentile(watchingMs, 1),
    counted: pickMs.length,
    pickMs: percentile(pickMs, 0.5),
    slowPickMs: percentile(pickMs, 0.99),
    arrivalMs: await arrivalMs,
    cpuMs,
    megabytes: peak / 1e6,
  };
}

async function compare(rig, { connections: viewers, quick }, plans) {
  const arrivingMs = quick ? 6000 : 60_000;
  const runs = Object.values(plans).map(
    (plan) => () => evening(rig, { ...plan, viewers, arrivingMs }),
  );
  const results = await inTurns(quick ? 1 : 3, runs);
  printTable(
    Object.keys(plans).map((name, at) => {
      const { spread } = results[at];
      return {
        Server: name,
        'Watching within 1 s': spread('watching'),
        'The last, ms': spread('lastMs'),
        'Picks counted': spread('counted'),
        'Median pick, ms': spread('pickMs'),
        'p99, ms': spread('slowPickMs'),
        'CPU each, ms': spread('cpuMs'),
        'Of it, to arrive': spread('arrivalMs'),
        'Peak memory, MB': spread('megabytes'),
      };
    }),
  );
  return results;
}

/** The whole of what a crowd of strangers costs. */
export async function measureEvening(rig, size) {
  const [own, embedded, usual] = await compare(rig, size, {
    'Blindpick, PostgreSQL': {},
    'Blindpick, embedded': { embedded: true },
    'The usual stack': { usual: true },
  });
  printTable([
    target.atMost(0.5, 'CPU, Blindpick ÷ the usual stack', ratios('cpuMs', own, usual)),
    ...Object.entries({ PostgreSQL: own, embedded }).flatMap(([name, { watching, megabytes }]) => [
      target.atLeast(1, `Share watching within 1 s, ${name}`, watching / size.connections),
      target.atMost(500, `Megabytes, ${name}`, megabytes),
    ]),
  ]);
}

/** The same evening with a much larger crowd, on the embedded database. The last release never syncs it. */
export async function measureSurge(rig, size) {
  const [own] = await compare(rig, size, {
    Blindpick: { embedded: true, bare: true },
    'The last release': { embedded: true, bare: true, root: lastRelease() },
  });
  printTable([
    target.atMost(1000, "A pick's p99, ms", own.all('slowPickMs')),
    target.atLeast(1, 'Share of picks counted', own.counted / (3 * size.connections)),
  ]);
}
