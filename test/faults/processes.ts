import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { startProcess } from '../support/cli.ts';
import { ADMIN_TOKEN } from '../support/client.ts';
import { queryAt } from '../support/servers.ts';

export const HUB_SETTINGS = {
  PORT: '0',
  METRICS_PORT: '0',
  ADMIN_TOKEN,
  // Behind the proxy, the whole crowd has one address.
  PICKS_PER_MINUTE: '1000000',
};

/** A process whose connections bear its name, and whose log and metrics can be read. */
export async function startNamed(name, args, settings) {
  const DATABASE_URL = `${settings.DATABASE_URL}?application_name=${name}`;
  const running = await startProcess(args, { ...HUB_SETTINGS, ...settings, DATABASE_URL });
  const metricsUrl = () => /http:[^"]+\/metrics/.exec(running.output())?.[0];
  await expect.poll(metricsUrl).toBeDefined();
  const url = metricsUrl();
  async function metric(wanted) {
    const lines = (await (await fetch(url)).text()).split('\n');
    const line = lines.find((text) => text.startsWith(`blindpick_${wanted} `));
    return Number(line?.split(' ').at(-1));
  }
  return { ...running, name, metric };
}

/** Two hubs and a worker, all started in the same instant. */
export async function startCluster(settings) {
  const [worker, ...hubs] = await Promise.all([
    startNamed('worker', ['worker'], settings),
    startNamed('hub-1', ['serve', '--no-workers'], settings),
    startNamed('hub-2', ['serve', '--no-workers'], settings),
  ]);
  const viewersPerHub = () => Promise.all(hubs.map((hub) => hub.metric('viewers')));
  return { worker, hubs, viewersPerHub, query: (text) => queryAt(settings.DATABASE_URL, text) };
}

/**
 * From now on, a commit that adds ballots stops half-way until `release`. That is the worst moment
 * for a fault: the hub has asked for the commit, and cannot know whether it happened.
 */
export async function holdCommits(databaseUrl) {
  const gate = new pg.Client(databaseUrl).on('error', () => undefined);
  await gate.connect();
  onTestFinished(() => gate.end());
  await gate.query('select pg_advisory_lock(1)');
  await gate.query(`
    create function wait_at_gate() returns trigger language plpgsql as
      'begin perform pg_advisory_xact_lock_shared(1); return null; end';
    create constraint trigger gate after insert on ballots initially deferred
      for each row execute function wait_at_gate()`);
  const waiting = async () => {
    const { rows } = await gate.query(`
      select application_name from pg_stat_activity
      where pg_backend_pid() = any(pg_blocking_pids(pid))`);
    return rows[0]?.application_name;
  };
  return {
    /** The name of the process whose commit has been caught. */
    async caught() {
      await expect.poll(waiting).toBeDefined();
      return waiting();
    },
    release: () => gate.query('select pg_advisory_unlock(1)'),
  };
}
