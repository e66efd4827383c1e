import { setTimeout as delay } from 'node:timers/promises';
import { rateFights } from '../../../shared/ratings/fights.ts';
import { printTable, target } from '../report.ts';
import { durablePostgres, startBlindpick, startStock } from './contenders.ts';
import { cpuMeter, inTurns, ratios } from './meters.ts';

const MODELS = 100;

function longLeaderboard() {
  const model = (number) => `example-lab/contestant-${number % MODELS}`;
  const fights = Array.from({ length: 10 * MODELS }, (_, at) => ({
    id: `fight-${at}`,
    competitors: { a: model(at), b: model(at + 1 + Math.floor(at / MODELS)) },
    picks: { a: 10 + (at % 37), b: 10 + (at % 23) },
  }));
  const standings = rateFights(fights);
  return { source: 'crowd', prior: 'light', settledCrowdFights: fights.length, standings };
}

/** Connections a second, each with a snapshot of 100 models, beside stock socket.io with and without. */
export async function measureConnecting(rig, { quick }) {
  const storage = { DATABASE_URL: (await durablePostgres(rig)).url };
  const stock = await startStock(rig, { connections: 1 });
  const own = await startBlindpick(rig, { connections: 1, storage });
  await own.server.query(
    `insert into leaderboards values ('duels', 0, '${JSON.stringify(longLeaderboard())}')`,
  );
  await own.goLive();
  const greeter = { ...(await startStock(rig, { connections: 1 })), greeting: own.greeting };
  await greeter.server.greetWith({ leaderboard: longLeaderboard() });
  const runs = [stock, greeter, own].map(({ crowd, port, greeting, pid }) => async () => {
    const [count, cpu] = [quick ? 300 : 5000, cpuMeter(pid)];
    const perSecond = await crowd.connect(port, count, greeting);
    const cpuEach = cpu() / count;
    const bytesEach = await crowd.leave();
    await delay(1500);
    return { perSecond, cpuEach, bytesEach };
  });
  const results = await inTurns(quick ? 1 : 7, runs);
  printTable(
    ['stock socket.io', 'stock, with a snapshot', 'Blindpick'].map((name, at) => ({
      Server: name,
      'Connections a second': results[at].spread('perSecond'),
      'CPU each, µs': results[at].spread('cpuEach'),
      'Bytes each': results[at].bytesEach,
    })),
  );
  const against = (at) => ratios('perSecond', results[2], results[at]);
  printTable([
    target.atLeast(1, 'Rate, Blindpick ÷ stock', against(0)),
    target.atLeast(1, 'Rate, Blindpick ÷ stock with a snapshot', against(1)),
  ]);
}
