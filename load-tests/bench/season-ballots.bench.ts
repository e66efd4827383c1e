// What one more ballot costs as a season grows, beside recounting the season for each.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sql } from 'kysely';
import { startArena } from '../../server/app.ts';
import { replaySeason } from '../../server/seasons/replay.ts';
import { readSeason } from '../../server/seasons/season-store.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { clientFor, newPerson } from '../../test/support/client.ts';
import { startPostgres } from '../../test/support/servers.ts';
import { inRuns, median, printTable } from './report.ts';

async function timed(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

async function growSampleTo(database, size) {
  await sql`
    with fights as (select array_agg(id) as ids from matchups where season_id = 'sample')
    insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, voter_key,
      network_key, cast_at, via)
    select id, at, md5('ballot' || at), md5('pick' || at), ids[1 + at % cardinality(ids)],
      case when random() < 0.6 then 'a' else 'b' end, md5('voter' || at),
      md5('network' || at / 10), now(), 'simulated'
    from seasons, fights, generate_series(last_position + 1, ${size}) as at
    where id = 'sample'`.execute(database);
  await sql`
    update seasons set last_position = ${size}, revision = revision + 1
    where id = 'sample'`.execute(database);
  await sql`analyze`.execute(database);
}

/** A voter's showing and ballot, and then standings that include it. */
async function oneMoreBallot({ post, read }, person = newPerson()) {
  const { showing } = (await post('/seasons/sample/showings', {}, person)).body;
  const { body } = await post('/seasons/ballots', { ticket: showing.ticket, choice: 'a' }, person);
  if (!body.counted) throw new Error(JSON.stringify(body));
  await read('/seasons/sample/standings');
}

async function measure(arena, sizes, samples) {
  const [{ database }, client, rows] = [arena.platform, clientFor(arena.url), []];
  for (let warming = 0; warming < samples; warming++) await oneMoreBallot(client);
  for (const size of sizes) {
    await growSampleTo(database, size);
    await oneMoreBallot(client);
    const times = [];
    while (times.length < samples) times.push(await timed(() => oneMoreBallot(client)));
    // Each ballot of a network that is over the cap changes the weights of its earlier ones.
    const script = () => ({ ...newPerson(), 'x-forwarded-for': '203.0.113.9' });
    const capped = [];
    while (capped.length < 30) capped.push(await timed(() => oneMoreBallot(client, script())));
    const recount = await timed(async () =>
      replaySeason(database, await readSeason(database, 'sample')),
    );
    rows.push({
      'Ballots in the season': size,
      'One more, ms': median(times),
      'Against the smallest': median(times) / (rows[0]?.['One more, ms'] ?? median(times)),
      'From a capped network, ms': median(capped.slice(15)),
      'A recount, ms': recount,
    });
  }
  return rows;
}

async function runOnce({ quick }) {
  const postgres = await startPostgres();
  const DATA_DIR = mkdtempSync(join(tmpdir(), 'blindpick-bench-'));
  const settings = readSettings({
    PORT: '0',
    DATABASE_URL: postgres.url,
    DATA_DIR,
  });
  let arena;
  try {
    arena = await startArena({ settings, hub: true, workers: false, logTo: { write() {} } });
    printTable(
      await measure(arena, quick ? [1000, 5000] : [1000, 30_000, 300_000], quick ? 20 : 200),
    );
  } finally {
    await arena?.stop();
    await postgres.remove();
    rmSync(DATA_DIR, { recursive: true, force: true });
  }
}

export default ({ quick }) => inRuns(quick ? 1 : 3, () => runOnce({ quick }));
