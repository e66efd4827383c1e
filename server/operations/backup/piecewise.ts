// Picks need the embedded database's one connection, so a backup can hold no transaction open.
// It reads short pieces instead, and still sees one moment: rows that were written after that
// moment are passed over, and a trigger keeps aside each row that is changed or deleted after it.
import { sql } from 'kysely';
import type { Database } from '../../platform/database/database.ts';
import { randomHex } from '../../platform/ids.ts';
import type { Table } from './catalogue.ts';
import { isBackedUp, readContents, rowAsLine, type WithSnapshot } from './snapshot.ts';

/** A piece covers this many of a table's pages of 8 KB, and ends early once it has this many bytes. */
const PIECE = { pages: 32, bytes: 512 * 1024 };

interface Moment {
  /** Holds this backup's trigger function, and the rows that it keeps aside. */
  schema: string;
  transactionId: string;
}

const schemasInUse = new Set<string>();

/** Their triggers go with them. Any that a crash left behind are dropped too. */
export async function dropUnusedSchemas(database: Database): Promise<void> {
  const { rows } = await sql<{ name: string }>`
    select nspname as name from pg_namespace where nspname ~ '^backup_'`.execute(database);
  for (const { name } of rows.filter(({ name }) => !schemasInUse.has(name))) {
    await sql`drop schema if exists ${sql.id(name)} cascade`.execute(database);
  }
}

/** `xmin` is the transaction that wrote a row. With one connection, none overlaps the moment's. */
const writtenBefore = ({ transactionId }: Moment, row: string) =>
  sql`age(${sql.id(row, 'xmin')}) > age(${sql.lit(transactionId)}::xid)`;

async function markMoment(transaction: Database, schema: string, tables: Table[]) {
  const { rows } = await sql<{ id: string }>`select pg_current_xact_id()::xid::text as id`.execute(
    transaction,
  );
  const moment = { schema, transactionId: String(rows[0]?.id) };
  const [kept, keep] = [sql.id(schema, 'kept'), sql.id(schema, 'keep')];
  const statements = [
    sql`create schema ${sql.id(schema)}`,
    sql`create table ${kept} (source name, place tid, earlier text, primary key (source, place))`,
    sql`create function ${keep}() returns trigger language plpgsql as
      $$ begin insert into ${kept} values (tg_table_name, old.ctid, old::text); return null; end $$`,
    ...tables.map(
      ({ name }) => sql`
        create trigger ${sql.id(schema)} after update or delete on ${sql.id(name)}
        for each row when (${writtenBefore(moment, 'old')}) execute function ${keep}()`,
    ),
  ];
  for (const statement of statements) await statement.execute(transaction);
  return moment;
}

/** A row's place is its page and its number on that page. Rows stay where they were written. */
function pieceAfter(moment: Moment, table: Table, after: string, before: string) {
  const name = sql.id(table.name);
  const columns = table.columns.map((column) => sql.id('stored', column.name));
  const sizes = columns.map((column) => sql`coalesce(pg_column_size(${column}), 0)`);
  const fields = sql`${sql.join(sizes, sql` + `)} as _bytes, ${sql.join(columns)}`;
  return sql<{ last: string | null; lines: string | null }>`
    select max(_place)::text as last,
      string_agg(${rowAsLine(table)}, E'\n') filter (where ${isBackedUp(table)}) as lines
    from (
      select *, sum(_bytes) over (order by _place) - _bytes as _bytes_before from (
        select ctid as _place, ${fields} from only ${name} as stored
        where ctid > ${after}::tid and ctid < ${before}::tid and ${writtenBefore(moment, 'stored')}
        union all
        select kept.place, ${fields}
        from ${sql.id(moment.schema, 'kept')}, cast(kept.earlier as ${name}) as stored
        where kept.source = ${table.name}
          and kept.place > ${after}::tid and kept.place < ${before}::tid
      ) as as_it_was
    ) as sized
    where _bytes_before < ${PIECE.bytes}`;
}

async function* readInPieces(database: Database, moment: Moment, table: Table) {
  for (let page = 0; page < table.pages; page += PIECE.pages) {
    const before = `(${page + PIECE.pages},0)`;
    for (let after: string | null = `(${page},0)`; after;) {
      const query = pieceAfter(moment, table, after, before);
      const { rows } = await query.execute(database);
      if (rows[0]?.lines) yield rows[0].lines.split('\n');
      after = rows[0]?.last ?? null;
    }
  }
}

export const betweenPicks: WithSnapshot = async (database, use) => {
  const schema = `backup_${randomHex(8)}`;
  schemasInUse.add(schema);
  try {
    const { contents, moment } = await database.transaction().execute(async (transaction) => {
      const contents = await readContents(transaction);
      return { contents, moment: await markMoment(transaction, schema, contents.tables) };
    });
    await use({ ...contents, rowsOf: (table) => readInPieces(database, moment, table) });
  } finally {
    schemasInUse.delete(schema);
    await dropUnusedSchemas(database);
  }
};
