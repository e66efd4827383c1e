import { printTable, target } from '../report.ts';
import { ratingsDelays, steadyPicks } from './acknowledgements.ts';
import { startBlindpick, startDeployment } from './contenders.ts';
import { cpuMeter, inTurns, ratios } from './meters.ts';
import { lastRelease } from './releases.ts';

/** Every viewer picks at once in a new edition, so that no voter key is already known. */
export async function storm({ crowd, goLive, server, pid, postgres }, count) {
  const [fightId] = await goLive();
  const [hubCpu, databaseCpu] = [pid, postgres?.pid() ?? pid].map(cpuMeter);
  const { perSecond } = await crowd.pick({ fightIds: [fightId], count });
  const cpu = { hubCpu: hubCpu() / count, databaseCpu: databaseCpu() / count };
  const [{ stored }] = await server.query(`
    select count(*)::integer as stored from ballots
    where contest_id = (select edition_id from fights where id = '${fightId}') and reason is null`);
  if (stored !== count) throw new Error(`${count} picks were answered, but ${stored} stored.`);
  return { perSecond, ...cpu };
}

export async function measurePicks(rig, { connections, quick }) {
  // Each has a deployment of its own, so that none inherits another's garbage or longer record.
  const hubs = {
    'one insert per pick': await startDeployment(rig, connections),
    Blindpick: await startDeployment(rig, connections),
    'the last release': await startDeployment(rig, connections, lastRelease()),
  };
  await hubs['one insert per pick'].server.swapIn('one insert per pick');
  const storms = Object.values(hubs).map((hub) => () => storm(hub, connections));
  const results = await inTurns(quick ? 1 : 15, storms);
  printTable(
    Object.keys(hubs).map((way, at) => ({
      Storing: way,
      'Picks a second': results[at].spread('perSecond'),
      'Hub CPU per pick, µs': results[at].spread('hubCpu'),
      'PostgreSQL CPU per pick, µs': results[at].spread('databaseCpu'),
    })),
  );
  const [plain, own, released] = results;
  const { atLeast, atMost } = target;
  printTable([
    atLeast(2, 'Picks a second, Blindpick ÷ one insert', ratios('perSecond', own, plain)),
    atLeast(3, 'PostgreSQL CPU, one insert ÷ Blindpick', ratios('databaseCpu', plain, own)),
    atMost(1.1, 'Hub CPU, Blindpick ÷ last release', ratios('hubCpu', own, released)),
    atMost(1.1, 'PostgreSQL CPU, the same', ratios('databaseCpu', own, released)),
  ]);
}

/** One process with no settings: hub, workers and the embedded database, which syncs every commit. */
export async function measureEmbedded(rig, { connections, quick }) {
  const hub = await startBlindpick(rig, { connections });
  const rounds = quick ? 1 : 3;
  const [reveal] = await inTurns(rounds, [hub.reveal]);
  const [all] = await inTurns(rounds, [() => storm(hub, connections)]);
  const steady = await steadyPicks(hub, { connections, quick });
  const delays = await ratingsDelays(hub, { quick });
  printTable([
    {
      'Last viewer holds the key, ms': reveal.spread('lastMs'),
      'Picks a second': all.spread('perSecond'),
      'p99 at 2,000 a second, ms': steady.p99,
    },
  ]);
  printTable([target.atMost(2000, delays.label, delays.median)]);
}
