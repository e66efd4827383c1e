// `backup` and `restore` beside pg_dump and pg_restore, and what a ballot costs on disk. Then the
// longest wait of a pick while an embedded arena is backed up. `MEASURES=copies` or `picks` runs one.
import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import { sql } from 'kysely';
import { startArena } from '../../server/app.ts';
import { packagePath } from '../../server/platform/package-path.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { smallFight } from '../../test/support/builds.ts';
import { ADMIN_TOKEN } from '../../test/support/client.ts';
import { findProgram } from '../../test/support/find-program.ts';
import { createDatabase, queryAt, startPostgres } from '../../test/support/servers.ts';
import { onNewArena, waitsDuring } from './public-routes/pick-waits.ts';
import { inRuns, median, printTable, target } from './report.ts';

const MAIN = packagePath('dist/server/cli/main.js');
const LONGEST_WAIT_MS = 500;

const run = promisify(execFile);
const REPORT_PEAK = `process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

async function timed(command, args, options) {
  const began = performance.now();
  const { stderr } = await run(command, args, options);
  return { seconds: (performance.now() - began) / 1000, peakMb: Number(stderr) / 1024 };
}

/** Counted picks, three to a voter, with hashes as incompressible as real ones. */
const ballotsUpTo = (count) => `
    insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, voter_key,
      cast_at, via, elapsed_ms)
    select 'e_0123456789ab', n, encode(sha256(('b' || n)::bytea), 'hex'),
      encode(sha256(('p' || n)::bytea), 'hex'), 'f_0123456789a' || n % 3, chr(97 + n % 2),
      md5((n / 3)::text), now() + n * interval '1 ms', 'socket', n % 60000
    from generate_series(1, ${count}) n`;

async function compareCopies({ quick }) {
  const ballots = quick ? 20_000 : 500_000;
  const cwd = mkdtempSync(join(tmpdir(), 'blindpick-backup-'));
  const postgres = await startPostgres({ fsync: true });
  const blindpick = (args, DATABASE_URL) => {
    const node = ['--import', `data:text/javascript,${REPORT_PEAK}`, MAIN];
    return timed(process.execPath, [...node, ...args], { cwd, env: { DATABASE_URL } });
  };
  const stock = (program, args) => timed(findProgram(program), args, { cwd });
  const size = (file) => statSync(join(cwd, file)).size;
  try {
    const source = await createDatabase(postgres.url, 'source');
    const settings = readSettings({ DATABASE_URL: source, DATA_DIR: cwd });
    await (await startArena({ settings, hub: false, workers: false })).stop();
    await queryAt(source, ballotsUpTo(ballots));

    const dump = await stock('pg_dump', ['-Fc', '-f', 'stock', source]);
    const backup = await blindpick(['backup', 'ours'], source);
    const load = await stock('pg_restore', [
      '-d',
      await createDatabase(postgres.url, 'a'),
      'stock',
    ]);
    const restore = await blindpick(['restore', 'ours'], await createDatabase(postgres.url, 'b'));
    const row = (task, ours, theirs) => ({
      [`${ballots.toLocaleString('en')} ballots`]: task,
      'Blindpick, s': ours.seconds,
      'pg_dump or pg_restore, s': theirs.seconds,
      'Times as long': ours.seconds / theirs.seconds,
      'Peak memory, MB': ours.peakMb,
    });
    printTable([row('Back up, and read back', backup, dump), row('Restore', restore, load)]);

    const [{ bytes }] = await queryAt(source, `select pg_total_relation_size('ballots') as bytes`);
    printTable([
      {
        'Bytes per ballot, in PostgreSQL': bytes / ballots,
        'In a backup': size('ours') / ballots,
        'In a pg_dump': size('stock') / ballots,
      },
    ]);
  } finally {
    await postgres.remove();
    rmSync(cwd, { recursive: true, force: true });
  }
}

/** The ballots, and their bundles, which take about a megabyte for each 20,000. */
async function fillEmbedded(DATA_DIR, ballots) {
  const settings = readSettings({ DATA_DIR });
  const arena = await startArena({ settings, hub: false, workers: false });
  const query = (text) => sql.raw(text).execute(arena.platform.database);
  try {
    // An index is made far sooner afterwards.
    const { rows: indexes } =
      await query(`select indexdef from pg_indexes where tablename = 'ballots'
      and indexname in ('ballots_first', 'ballots_pick_hash_key')`);
    await query('alter table ballots drop constraint ballots_pick_hash_key');
    await query('drop index ballots_first');
    await query(ballotsUpTo(ballots));
    for (const { indexdef } of indexes) await query(indexdef);
    await query(`insert into bundle_pieces select n, piece from generate_series(1, ${ballots / 20_000}) n,
      (select string_agg(sha256(part::text::bytea), '') as piece from generate_series(1, 32768) part) p`);
  } finally {
    await arena.stop();
  }
}

async function timePicks({ quick }) {
  const ballots = quick ? 100_000 : 1_000_000;
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-backup-'));
  try {
    await fillEmbedded(DATA_DIR, ballots);
    await onNewArena({ DATA_DIR, ADMIN_TOKEN }, async (hub) => {
      const live = await hub.goLive([smallFight()]);
      await waitsDuring(hub, live, delay(2000));
      const alone = await waitsDuring(hub, live, delay(3000));
      const options = { cwd: DATA_DIR, env: { DATA_DIR, ADMIN_TOKEN } };
      const backup = timed(process.execPath, [MAIN, 'backup', 'ours'], options);
      const beside = await waitsDuring(hub, live, backup);
      const worst = `The worst of ${beside.length} picks during an embedded backup, ms`;
      printTable([target.atMost(LONGEST_WAIT_MS, worst, Math.max(...beside))]);
      printTable([
        {
          Ballots: ballots,
          'Back up, and read back, s': (await backup).seconds,
          'Median pick, ms': median(beside),
          'Median pick with no backup, ms': median(alone),
          'Worst pick, times that with no backup': Math.max(...beside) / Math.max(...alone),
        },
      ]);
    });
  } finally {
    rmSync(DATA_DIR, { recursive: true, force: true });
  }
}

export default async function ({ quick }) {
  const isWanted = (name) => name.match(process.env.MEASURES);
  if (isWanted('copies')) await inRuns(quick ? 1 : 3, () => compareCopies({ quick }));
  if (isWanted('picks')) await timePicks({ quick });
}
