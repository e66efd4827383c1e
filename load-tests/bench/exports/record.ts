// An arena on PostgreSQL whose one closed edition can be given any number of ballots.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import pg from 'pg';
import { packagePath } from '../../../server/platform/package-path.ts';
import { smallFight } from '../../../test/support/builds.ts';
import { ADMIN_TOKEN, clientFor } from '../../../test/support/client.ts';
import { launch, startPostgres } from '../../../test/support/servers.ts';

export async function withHub(settings, use, root = packagePath()) {
  const args = [join(root, 'dist/server/cli/main.js'), 'serve', '--no-workers'];
  const options = { cwd: settings.DATA_DIR, env: { PATH: process.env.PATH, ...settings } };
  const hub = await launch(process.execPath, args, /Blindpick is at (\S+)/, options);
  try {
    return await use({ ...clientFor(hub.match[1]), pid: String(hub.child.pid) });
  } finally {
    await hub.stop();
  }
}

/** Asked again if need be, since `fetch` gives up on an answer after five minutes. */
export async function manifestOf(hub) {
  const ask = () => hub.send('GET', '/data/bundles/duels/1/manifest.json');
  return (await ask().catch(ask)).body;
}

/** Written straight into the record, as wide as real ones. Picking them would take hours. */
async function growTo(database, edition, from, to) {
  await database.query(
    `insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, voter_key,
       cast_at, via)
     select $1, n, key || key, n, ($2::text[])[n % 3 + 1], (array['a', 'b'])[n % 2 + 1], key,
       now(), 'simulated'
     from generate_series($3::integer, $4) as n, md5(n::text) as key`,
    [edition.id, edition.fights.map(({ id }) => id), from + 1, to],
  );
  await database.query('update editions set last_position = $2 where id = $1', [edition.id, to]);
  await database.query(
    `insert into tallies
     select fight_id, count(*) filter (where choice = 'a'), count(*) filter (where choice = 'b')
     from ballots where contest_id = $1 group by fight_id
     on conflict (fight_id) do update set a = excluded.a, b = excluded.b`,
    [edition.id],
  );
  await database.query('truncate bundles, bundle_files, bundle_pieces');
  await database.query('analyze ballots');
}

/** A new PostgreSQL server, with a connection to it and the settings of a hub that uses it. */
export async function withDatabase(use) {
  const postgres = await startPostgres();
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-export-'));
  const settings = { PORT: '0', ADMIN_TOKEN, DATA_DIR, DATABASE_URL: postgres.url };
  const database = new pg.Client(postgres.url);
  try {
    await database.connect();
    return await use({ settings, database, pid: postgres.pid() });
  } finally {
    await database.end();
    await postgres.remove();
    rmSync(DATA_DIR, { recursive: true });
  }
}

/** These only slow the filling down: an export reads by the primary key alone. */
export const dropIndexes = (database) =>
  database.query(`alter table ballots set unlogged, drop constraint ballots_pick_hash_key;
    drop index ballots_first`);

export const withRecord = (use) =>
  withDatabase(async ({ settings, database }) => {
    const edition = await withHub(settings, async (hub) => {
      const closed = await hub.goLive([smallFight(), smallFight(), smallFight()]);
      await hub.goLive([smallFight()]);
      return closed;
    });
    await dropIndexes(database);

    let stored = 0;
    await use(settings, async (ballots) => {
      await growTo(database, edition, stored, ballots);
      stored = ballots;
    });
  });
