import { createHmac, randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { get, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { Readable, Writable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect, it, onTestFinished, vi } from 'vitest';
import { VoterKeys } from '../../server/ballots/voter-keys.ts';
import { restoreBackup } from '../../server/operations/backup/restore.ts';
import { sendBackup } from '../../server/operations/backup/save.ts';
import { writeBackup } from '../../server/operations/backup/write.ts';
import { openBlobs } from '../../server/platform/blobs/blobs.ts';
import { withPatientDatabase } from '../../server/platform/database/database.ts';
import { DATA_VERSION, migrateTo } from '../../server/platform/database/migrate.ts';
import { createLog } from '../../server/platform/log.ts';
import { MIGRATIONS } from '../../server/platform/migrations/index.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { blindpick } from '../support/cli.ts';
import { ADMIN_TOKEN, newPerson } from '../support/client.ts';
import { describeWith } from '../support/programs.ts';
import { queryAt } from '../support/servers.ts';
import { openShow, showAt } from '../support/shows.ts';
import { embeddedStorage, scratchFolder, serverStorage } from '../support/storage.ts';

const AWKWARD = '\ufeff"quoted", {braced} \\N NULL\u2028\r\n\t😀';

/** Runs `meanwhile` after the first bytes, while the rest of the backup has to wait. */
async function collect(write, meanwhile = async () => undefined) {
  const chunks = [];
  await write(
    new Writable({
      highWaterMark: 1,
      write(chunk, _encoding, done) {
        if (chunks.push(chunk) > 1) done();
        else meanwhile().then(() => done(), done);
      },
    }),
  );
  return Buffer.concat(chunks);
}

const backupOf = (storage, meanwhile) =>
  collect((destination) => sendBackup(readSettings(storage), destination), meanwhile);

const restore = (storage, bytes, replace = false) =>
  restoreBackup(readSettings(storage), Readable.from([bytes]), { replace });

const edited = (bytes, edit) => gzipSync(edit(gunzipSync(bytes).toString()));

/** Every line but the header, whatever order the rows are in. */
const contentOf = (bytes) => gunzipSync(bytes).toString().split('\n').slice(1).sort();

/** An empty arena, as the release with this data version would have made it. */
async function migratedTo(version) {
  const storage = await serverStorage({ empty: true });
  const settings = readSettings(storage);
  await withPatientDatabase(settings, createLog(settings), (database) =>
    database.transaction().execute((transaction) => migrateTo(transaction, version)),
  );
  return storage;
}

it('cuts off a download that has stalled, and lets go of the rows that it kept aside', async () => {
  const arena = await openArena({ storage: embeddedStorage(), workers: false });
  // More than the system's buffers hold.
  await openBlobs(arena.platform.settings).put(randomBytes(30_000_000));
  const limit = vi.spyOn(ServerResponse.prototype, 'setTimeout');
  onTestFinished(() => limit.mockRestore());
  const headers = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const [download] = await once(get(`${arena.url}/api/v1/admin/backup`, { headers }), 'response');
  const sideTables = () => arena.query(`select from pg_tables where schemaname ~ 'backup'`);
  expect(await sideTables()).toHaveLength(1);
  // Shortens the limit that the route has set.
  limit.mock.contexts[0].socket.setTimeout(50);
  await expect.poll(sideTables).toEqual([]);
  await expect(buffer(download)).rejects.toThrow('aborted');
});

describeWith(['initdb', 'redis-server'], 'backup and restore', () => {
  it('carries a running embedded arena to PostgreSQL and back, whole', async () => {
    const embedded = embeddedStorage();
    const arena = await openArena({ storage: embedded, workers: false });
    const edition = await arena.goLive([smallFight()]);
    const [{ id }] = edition.fights;
    const pick = { fightId: id, choice: 'a', pickId: randomUUID(), device: randomUUID() };
    const { receipt } = (await arena.post('/picks', pick)).body;
    await arena.query(`insert into models (id, name, active) values ('lab/cedar', 'Cedar', false)`);
    for (const displayName of ['"Quoted", {braced} \\N', 'NULL', 'Cedar'])
      await arena.admin('POST', '/roster/name', { model: 'lab/cedar', displayName });
    expect(await arena.query('select cardinality(former_names) from models')).toEqual([
      { cardinality: 2 },
    ]);
    const file = randomBytes(200_000);
    const hash = await openBlobs(readSettings(embedded)).put(file);
    const [{ secret }] = await arena.query(
      `select * from voter_secrets where period = '${edition.id}'`,
    );
    const [{ addressTag }] = await arena.query('select * from voter_tags');
    await arena.query(`insert into address_blocks values ('${edition.id}', '${addressTag}')`);
    await arena.query(`insert into arena_values values ('admin-token', 'drawn-token')`);
    // Many pieces, of which the first ends early for its size.
    await arena.query(`insert into arena_values
      select 'large ' || n, string_agg(md5(n || ' ' || part), '')
      from generate_series(1, 4) n, generate_series(1, 10000) part group by n`);
    await arena.query(`insert into arena_values
      select n, repeat(md5(n::text), 8) from generate_series(1, 20000) n`);
    expect((await arena.send('GET', '/api/v1/admin/backup')).status).toBe(401);

    const folder = scratchFolder();
    const saved = JSON.parse((await blindpick(['backup', folder, '--json'], embedded)).stdout);
    const bytes = readFileSync(saved.file);
    expect(statSync(saved.file).mode & 0o077).toBe(0);
    expect(gunzipSync(bytes).toString()).not.toMatch(
      new RegExp(`${secret}|${addressTag}|drawn-token`),
    );
    // The file holds its own entry in the log, as it stood before it had an outcome.
    const download = `request = 'GET /api/v1/admin/backup'`;
    await expect
      .poll(() => arena.query(`select from audit_log where ${download} and outcome = 'done'`))
      .toHaveLength(1);
    await arena.query(`update audit_log set outcome = null where ${download}`);
    // Picks and other changes get through while a backup is being read, and are wholly outside it.
    const liveBackup = (meanwhile) =>
      collect((destination) => writeBackup(arena.platform, destination), meanwhile);
    const during = await liveBackup(async () => {
      expect(await arena.pick(id, 'b')).toMatchObject({ counted: true });
      // A second backup's end leaves the first undisturbed.
      await liveBackup();
      await arena.query(`delete from arena_values where name ~ '^\\d*3$'`);
      await arena.query(
        `update arena_values set value = 'later' where name ~ '^(large |\\d*)[24]$'`,
      );
      await arena.query(`update arena_values set name = name || '!' where name ~ '^\\d*[45]$'`);
      await arena.query(`update models set former_names = '{}'`);
      // New rows then take the places of those that are gone.
      await arena.query('vacuum arena_values');
      await arena.query(
        `insert into arena_values select -n, 'new' from generate_series(1, 9000) n`,
      );
    });
    expect(contentOf(during)).toEqual(contentOf(bytes));
    expect(await arena.query(`select from pg_namespace where nspname ~ 'backup'`)).toEqual([]);
    expect((await blindpick(['doctor'], embedded)).stdout).toContain('through its server');
    await expect(restore(embedded, bytes, true)).rejects.toThrow('is using DATA_DIR');
    await arena.query('create schema backup_that_crashed');
    await arena.stop();
    const reopened = await openArena({ storage: embedded, workers: false });
    expect(await reopened.query(`select from pg_namespace where nspname ~ 'backup'`)).toEqual([]);
    await reopened.stop();

    const server = await serverStorage({ empty: true });
    const restored = await blindpick(['restore', '-'], server, { input: bytes });
    expect(restored.stdout).toMatch(/^Restored the arena of 2031-03-03/);
    expect(contentOf(await backupOf(server))).toEqual(contentOf(bytes));
    const moved = await openArena({ storage: server, workers: false });
    expect(await moved.read('/edition')).toEqual(edition);
    // `toEqual` is so slow on this many bytes that the hub's idle connection could lapse meanwhile.
    expect(file.equals(await buffer(await openBlobs(readSettings(server)).open(hash)))).toBe(true);
    const second = await moved.post('/picks', {
      ...pick,
      pickId: randomUUID(),
      device: randomUUID(),
    });
    expect(second.body).toMatchObject({ result: { picks: { a: 2, b: 0 } } });
    // Identity columns go on from where they were.
    const next = await moved.goLive([smallFight()]);

    const back = await backupOf(server, () => moved.pick(next.fights[0].id, 'a'));
    await restore(embedded, back, true);
    expect(contentOf(await backupOf(embedded))).toEqual(contentOf(back));
    const home = await openArena({ storage: embedded, workers: false });
    const { results } = (await home.post('/picks/resume', { receipts: [receipt] })).body;
    expect(results).toMatchObject([{ counted: true, result: { picks: { a: 2, b: 0 } } }]);
    expect(await home.query(`select from ballots where contest_id = '${next.id}'`)).toEqual([]);
  });

  it('lets no voter count twice across a restore, and newcomers once', async () => {
    const before = await openArena({ storage: await serverStorage(), workers: false });
    const [{ id: fightId }] = (await before.goLive([smallFight()])).fights;
    const show = await openShow(before);
    const { round } = await show.run('next');
    const people = Array.from({ length: 5 }, () => ({ device: randomUUID(), from: newPerson() }));
    const program = { from: newPerson() };
    const pickOf = ({ device }) => ({ fightId, choice: 'a', pickId: randomUUID(), device });

    /** Whether each of a duel's pick, a show's pick and an upvote counted. */
    async function vote(arena, { device, from }) {
      const answers = [
        (await arena.post('/picks', pickOf({ device }), from)).body,
        (await arena.post('/prompts', { text: 'A windmill', device }, from)).body,
        ...(device ? [await showAt(arena, show).pick(round.fightId, 'a', { device })] : []),
      ];
      return answers.map(({ counted, error }) => counted ?? error.code);
    }
    for (const person of [...people, program])
      expect(await vote(before, person)).not.toContain(false);
    const sent = { ...pickOf(program), choice: 'b' };
    const first = (await before.post('/picks', sent)).body;
    const playerAt = async (arena) => (await showAt(arena, show).phone(people[0])).joined.player;
    const player = await playerAt(before);

    // The second backup is of a restored arena, which must remember what it has lost.
    let arena = before;
    for (const heads of [8, 9]) {
      const storage = await serverStorage({ empty: true });
      await restore(storage, await backupOf(arena.storage));
      arena = await openArena({ storage, workers: false });
      for (const person of people) expect(await vote(arena, person)).toEqual([false, false, false]);
      expect(await vote(arena, program)).toEqual(['forbidden', 'forbidden']);
      const newcomer = { device: randomUUID(), from: newPerson() };
      expect(await vote(arena, newcomer)).toEqual([true, true, true]);
      const again = (await arena.post('/picks', sent)).body;
      expect(again).toMatchObject({ counted: true, receipt: first.receipt });
      expect(again.result.picks).toEqual({ a: heads - 1, b: 1 });
      const names = await arena.query('select distinct name_number from show_players');
      expect(await arena.query('select from show_players')).toHaveLength(heads - 2);
      expect([names.length, await playerAt(arena)]).toEqual([heads - 2, player]);
    }
    const [next] = (await arena.goLive([smallFight()])).fights;
    expect(await arena.pick(next.id, 'a', program.from)).toMatchObject({ counted: true });
  });

  it('keeps the voter keys of an edition that is live at the upgrade', async () => {
    const storage = await migratedTo(19);
    await queryAt(storage.DATABASE_URL, `insert into voter_secrets values ('live', 'secret')`);
    const { platform } = await openArena({ storage, workers: false });
    const device = randomUUID();
    const { voterKey } = await new VoterKeys(platform).forContest({}, 'live', device);
    const released = createHmac('sha256', 'secret').update(`["device","${device}","live"]`);
    expect(voterKey).toBe(released.digest('hex').slice(0, 32));
  });

  it('carries tables that it was never told of, with any types, cycles and triggers', async () => {
    const last = Object.keys(MIGRATIONS).at(-1);
    const released = MIGRATIONS[last];
    onTestFinished(() => void (MIGRATIONS[last] = released));
    MIGRATIONS[last] += `;
      create type mood as enum ('calm');
      create table hens (id bigint primary key generated always as identity (start 9007199254740993),
        egg integer, "odd Name" text, raw bytea, doc json, list text[], at timestamptz,
        weight double precision, mood mood, twice bigint generated always as (id * 2) stored);
      create table eggs (id serial primary key, hen bigint references hens);
      alter table hens add foreign key (egg) references eggs;
      create function lay() returns trigger language plpgsql as
        'begin insert into eggs (hen) values (new.id); return null; end';
      create trigger lay after insert on hens for each row execute function lay();
      insert into eggs default values;
      create table nests (day text primary key references voter_secrets on delete cascade);
      create table twigs (day text references nests on delete cascade);
      create table visits (id text);
      comment on table visits is 'not backed up';
    `;
    const [source, target] = [await migratedTo(DATA_VERSION), await migratedTo(DATA_VERSION)];
    await queryAt(
      source.DATABASE_URL,
      `insert into hens (egg, "odd Name", raw, doc, list, at, weight, mood) values
        (1, $1, '\\x00ff', '{"z": 1,  "a": "\\u0000"}', array[$1, null, ''],
          '2031-03-03 09:00:00.123456+05:30', 0.1::float8 + 0.2::float8, 'calm'),
        (null, '', '', 'null', '{}', 'infinity', 'NaN', null)`,
      [AWKWARD],
    );
    await queryAt(
      source.DATABASE_URL,
      `insert into voter_secrets values ('d', 's'); insert into nests values ('d');
      insert into twigs values ('d'); insert into visits values ('v')`,
    );
    const oddly = '?options=-c datestyle=SQL,DMY -c extra_float_digits=0 -c timezone=Asia/Tokyo';
    const bytes = await backupOf({ ...source, DATABASE_URL: source.DATABASE_URL + oddly });
    await restore(target, bytes, true);

    const rows = ({ DATABASE_URL }, table) =>
      queryAt(DATABASE_URL, `select t::text from ${table} t order by 1`);
    for (const { DATABASE_URL } of [source, target]) {
      await queryAt(DATABASE_URL, 'insert into hens default values');
    }
    expect(await rows(target, 'eggs')).toHaveLength(4);
    for (const table of ['hens', 'eggs']) {
      expect(await rows(target, table)).toEqual(await rows(source, table));
    }
    for (const table of ['nests', 'twigs', 'visits']) expect(await rows(target, table)).toEqual([]);
    await expect(queryAt(target.DATABASE_URL, 'update hens set egg = 99')).rejects.toThrow(
      'foreign key',
    );
  });

  it("restores an older release's backup, and refuses a newer release's data", async () => {
    const old = await migratedTo(1);
    await queryAt(old.DATABASE_URL, `insert into alerts values ('k', 'Old news', now())`);
    const bytes = await backupOf(old);
    const target = await serverStorage({ empty: true });
    expect(await restore(target, bytes)).toMatchObject({ dataVersion: 1, rows: 1 });
    expect(await queryAt(target.DATABASE_URL, 'select message, sent_at from alerts')).toEqual([
      { message: 'Old news', sent_at: null },
    ]);

    const newer = `newer Blindpick: it has data version ${DATA_VERSION + 1}`;
    const future = edited(bytes, (text) =>
      text.replace('"dataVersion":1', `"dataVersion":${DATA_VERSION + 1}`),
    );
    await expect(restore(target, future, true)).rejects.toThrow(newer);
    await queryAt(target.DATABASE_URL, `insert into blindpick_migrations values ('9999-later')`);
    await expect(openArena({ storage: target })).rejects.toThrow(newer);
    await expect(backupOf(target)).rejects.toThrow(newer);
  });

  it('never loses what is there, whatever it is given', async () => {
    const storage = await serverStorage();
    await openBlobs(readSettings(storage)).put(Buffer.from('a file'));
    const bytes = await backupOf(storage);
    const flipped = Buffer.from(bytes);
    flipped[flipped.length - 6] ^= 1;
    const change = (from, to) => edited(bytes, (text) => text.replace(from, to));
    const faults = [
      [Buffer.alloc(0), 'cut short'],
      [gunzipSync(bytes), 'not a backup'],
      [gzipSync('timestamp,fight_id\n'), 'not a backup'],
      [bytes.subarray(0, bytes.length / 2), 'cut short'],
      [flipped, 'its bytes have changed'],
      [change(/^{"kind":"end".*\n/m, ''), 'cut short'],
      [change(/^\[.*\n/m, ''), 'does not hold what its last line says'],
      [change('"format":1', '"format":2'), 'from a newer Blindpick'],
      [change('"name":"ballots"', '"name":"pg_authid"'), 'the table pg_authid'],
      [change(btoa('a file'), btoa('a fake')), 'does not match its hash'],
    ];
    for (const [given, message] of faults) {
      await expect(restore(storage, given, true)).rejects.toThrow(message);
    }
    await expect(restore(storage, bytes)).rejects.toThrow(/already holds an arena.*--replace/);
    expect(contentOf(await backupOf(storage))).toEqual(contentOf(bytes));

    await openArena({ storage, workers: false });
    await expect(restore(storage, bytes, true)).rejects.toThrow('Stop every hub and worker');
    const foreign = await serverStorage({ empty: true });
    await queryAt(foreign.DATABASE_URL, 'create table invoices (id text)');
    await expect(restore(foreign, bytes, true)).rejects.toThrow("another program's tables");

    await queryAt(
      storage.DATABASE_URL,
      `insert into output_files values ('a', 1, 'b', 1, 'glb', 'glb', '{}')`,
    );
    const cwd = scratchFolder();
    writeFileSync(join(cwd, 'kept.gz'), bytes);
    const outcomes = await Promise.all([
      blindpick(['backup', 'kept.gz'], storage, { cwd }),
      blindpick(['backup'], {}, { cwd }),
      blindpick(['restore', 'missing.gz'], {}, { cwd }),
      blindpick(['restore', 'kept.gz', '--check'], {}, { cwd }),
      blindpick(['backup', scratchFolder()], { ...storage, DATA_DIR: scratchFolder() }),
    ]);
    expect(outcomes).toMatchObject([
      { code: 1, stderr: 'kept.gz exists. Choose another name.\n' },
      { code: 1, stderr: expect.stringMatching(/^There is no arena in .*\n$/) },
      { code: 1, stderr: 'missing.gz: no such file or directory.\n' },
      { code: 0, stdout: expect.stringMatching(/^It is whole/) },
      { code: 0, stderr: expect.stringMatching(/^Season files are missing/) },
    ]);
    expect(readdirSync(cwd)).toEqual(['kept.gz']);
  });
});
