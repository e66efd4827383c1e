import { pino } from 'pino';
import { describe, expect, it, onTestFinished } from 'vitest';
import { openEmbeddedPool } from '../../server/platform/database/embedded.ts';
import { embeddedStorage } from '../support/storage.ts';

/** `ask` gives the column `answer` of a query's first row. */
async function openPool({ storage = embeddedStorage(), upkeepEveryMs = 2 ** 30 } = {}) {
  const pool = await openEmbeddedPool(storage.DATA_DIR, pino({ level: 'silent' }), upkeepEveryMs);
  let ending;
  const end = () => (ending ??= pool.end());
  onTestFinished(end);
  async function rowsOf(text, ...parameters) {
    const client = await pool.connect();
    return (await client.query(text, parameters).finally(client.release)).rows;
  }
  const ask = async (...query) => (await rowsOf(...query))[0]?.answer;
  return { storage, end, rowsOf, ask };
}

describe("the embedded database's upkeep", () => {
  it('reuses the log, which would otherwise fill any disk', async () => {
    const { ask } = await openPool({ upkeepEveryMs: 50 });
    const written = await ask(`select pg_logical_emit_message(true, '', 'x')::text as answer`);
    const passed = `select redo_lsn >= '${written}' as answer from pg_control_checkpoint()`;
    await expect.poll(() => ask(passed)).toBe(true);
  });

  it('reuses the space of a long value that is rewritten, as the leaderboard is', async () => {
    const { ask } = await openPool({ upkeepEveryMs: 50 });
    await ask(`create table board as select '' as body`);
    const long = `select string_agg(md5(random()::text), '') from generate_series(1, 5000)`;
    const dead = `select pg_stat_get_dead_tuples(reltoastrelid) as answer
      from pg_class where relname = 'board'`;
    for (let count = 0; count < 20; count++) {
      await ask(`update board set body = (${long})`);
      await ask('select pg_stat_force_next_flush()');
      await expect.poll(() => ask(dead)).toBe(0);
    }
    const size = await ask(`select pg_total_relation_size('board') as answer`);
    expect(size).toBeLessThan(4 * (await ask('select length(body) as answer from board')));
  });

  it('analyses and vacuums a table that changed before a restart', async () => {
    const earlier = await openPool();
    await earlier.ask('create table numbers as select n from generate_series(1, 10000) n');
    await earlier.ask('delete from numbers where n > 100');
    await earlier.end();
    const { ask } = await openPool({ storage: earlier.storage, upkeepEveryMs: 50 });
    await expect.poll(() => ask(`select pg_relation_size('numbers') as answer`)).toBe(8192);
    expect(await ask(`select attname as answer from pg_stats where tablename = 'numbers'`)).toBe(
      'n',
    );
  });
});

describe("the embedded database's kept plans", () => {
  const RUNS = `select coalesce(sum(generic_plans + custom_plans), 0)::int as answer
    from pg_prepared_statements where statement = $1`;

  it('serve short parameters, and never a batch or a query that has become slow', async () => {
    const { ask } = await openPool();
    const count = 'select cardinality($1::text[]) as answer';
    await expect.poll(() => ask(count, ['one']).then(() => ask(RUNS, count))).toBeGreaterThan(1);
    const batch = 'select cardinality($1::int[]) as answer';
    expect(await ask(batch, Array(1000).fill(1))).toBe(1000);
    expect(await ask(RUNS, batch)).toBe(0);
    const slow = 'select count(*) as answer from generate_series(1, $1::int)';
    for (let run = 0; run < 3; run++) expect(await ask(slow, 1_000_000)).toBe(1_000_000);
    expect(await ask(RUNS, slow)).toBe(1);
  });

  it('outlast a failure, follow a change of columns, and are few', async () => {
    const { ask, rowsOf } = await openPool();
    await ask('create table names (name text primary key)');
    const add = (name) => rowsOf('insert into names values ($1) returning *', name);
    expect(await add('Alder')).toEqual([{ name: 'Alder' }]);
    await expect(add('Alder')).rejects.toMatchObject({ code: '23505' });
    await expect(add(null)).rejects.toMatchObject({ code: '23502' });
    await ask('alter table names add column age int default 1');
    expect(await add('Birch')).toEqual([{ name: 'Birch', age: 1 }]);
    for (let number = 0; number < 300; number++) await ask(`select ${number}`);
    expect(await ask('select count(*) as answer from pg_prepared_statements')).toBeLessThan(110);
  });

  it('are dropped when they fail, as after a change of columns that was rolled back', async () => {
    const { ask, rowsOf } = await openPool();
    await ask(`create table names as select 'Alder' as name`);
    const read = () => rowsOf('select * from names');
    await ask('begin');
    await ask('alter table names add column age int');
    const kept = () => read().then(() => ask(RUNS, 'select * from names'));
    await expect.poll(kept).toBeGreaterThan(1);
    await ask('rollback');
    await read().catch(() => undefined);
    expect(await read()).toEqual([{ name: 'Alder' }]);
  });
});
