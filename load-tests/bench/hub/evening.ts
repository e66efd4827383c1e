import { setTimeout as delay } from 'node:timers/promises';
import { packagePath } from '../../../server/platform/package-path.ts';
import { figure, printTable, target } from '../report.ts';
import { durablePostgres, SAMPLE_FIGHTS } from './contenders.ts';
import { recordVisit } from './first-visit.ts';
import { cpuMeter, inTurns, now, residentBytes } from './meters.ts';
import { lastRelease, serve } from './releases.ts';

const CROWD = 5000;
/** Slow enough for the last release to seat, so that its CPU is not that of a collapse. */
const SMALL_CROWD = { viewers: 300, arrivingMs: 25_000 };
const IDLE_MS = 4000;

/** A new server, a minute of arrivals, the reveal, and three picks each. */
async function evening(rig, { root, embedded, viewers, untilReveal, arrivingMs }) {
  const postgres = embedded ? undefined : await durablePostgres(rig);
  const server = await serve(rig, root, postgres && { DATABASE_URL: postgres.url });
  const visit = await recordVisit(server);
  const strangers = await rig.start('strangers');
  await strangers.api.load(root);

  const opensAt = now() + IDLE_MS + 3000;
  const revealAt = opensAt + arrivingMs;
  const editionId = await server.schedule(revealAt, SAMPLE_FIGHTS);
  const meter = () => {
    const meters = [server.pid, ...(postgres ? [postgres.pid()] : [])].map(cpuMeter);
    const start = now();
    return () => ({ cpu: meters.reduce((sum, read) => sum + read(), 0), ms: now() - start });
  };
  await delay(opensAt - IDLE_MS - now());
  const idle = await delay(IDLE_MS, meter()).then((read) => read());

  let peak = 0;
  const sampling = setInterval(() => (peak = Math.max(peak, residentBytes(server.pid))), 100);
  const readBusy = meter();
  const plan = { url: server.url, visit, editionId, viewers, opensAt, revealAt, untilReveal };
  const { failures, ...seen } = await strangers.api.spendEvening(plan);
  const busy = readBusy();
  clearInterval(sampling);
  await strangers.stop();
  await Promise.all([server.stop(), postgres?.stop('SIGQUIT')]);
  if (!untilReveal) for (const failure of failures) console.log(`A viewer failed: ${failure}`);
  const cpuMs = (busy.cpu - (idle.cpu * busy.ms) / idle.ms) / viewers / 1000;
  const megabytes = peak / 1e6;
  // The whole measure takes twenty minutes, so it says how far it is.
  console.error(`${seen.watching} of ${viewers} were watching, in ${figure(megabytes)} MB.`);
  return { ...seen, cpuMs, megabytes };
}

/** The whole of what a crowd of strangers costs, on a server that is started as `npm start` does. */
export async function measureEvening(rig, { quick }) {
  const [first, own] = [lastRelease(), packagePath()];
  const shrink = quick ? 10 : 1;
  const plans = {
    'Blindpick, PostgreSQL': { root: own, viewers: CROWD },
    'Blindpick, embedded': { root: own, viewers: CROWD, embedded: true },
    'The last release, a small crowd': { root: first, ...SMALL_CROWD },
    'The last release, until the reveal': { root: first, viewers: CROWD, untilReveal: true },
  };
  const sized = Object.values(plans).map((plan) => ({
    ...plan,
    viewers: plan.viewers / shrink,
    arrivingMs: (plan.arrivingMs ?? 60_000) / shrink,
  }));
  const runs = sized.map((plan) => () => evening(rig, plan));
  const results = await inTurns(quick ? 1 : 3, runs);
  printTable(
    Object.keys(plans).map((name, at) => {
      const [{ viewers, untilReveal }, { spread, pageMs }] = [sized[at], results[at]];
      const whole = (key) => (untilReveal ? '' : spread(key));
      return {
        Server: name,
        Arrive: viewers,
        'Watching within 1 s': spread('watching'),
        'The last, ms': whole('lastMs'),
        'Median page, ms': pageMs < 1e9 ? spread('pageMs') : 'not loaded',
        'Picks counted': whole('counted'),
        'Median pick, ms': whole('pickMs'),
        'CPU each, ms': whole('cpuMs'),
        'Peak memory, MB': spread('megabytes'),
      };
    }),
  );
  const [onPostgres, embedded, baseline] = results;
  const crowd = CROWD / shrink;
  printTable([
    target.atLeast(10, 'CPU, last release ÷ Blindpick', baseline.cpuMs / onPostgres.cpuMs),
    ...Object.entries({ PostgreSQL: onPostgres, embedded }).flatMap(([name, result]) => [
      target.atLeast(1, `Share of ${figure(crowd)} watching, ${name}`, result.watching / crowd),
      target.atMost(500, `Megabytes, ${name}`, result.megabytes),
    ]),
  ]);
}
