import {
  CamelCasePlugin,
  Kysely,
  PostgresDialect,
  sql,
  type ColumnType,
  type PostgresPool,
  type Transaction as KyselyTransaction,
} from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { SECOND } from '../../../shared/time.ts';
import type { Settings } from '../settings.ts';
import { openEmbeddedPool } from './embedded.ts';

/** Each feature adds its own tables to this interface, in its `tables.ts`. */
export interface Tables {
  leases: { name: string; holder: string; expiresAt: Date };
  arenaValues: { name: string; value: string };
}

/**
 * The database, or a transaction on it. Inside a transaction, use nothing else: the embedded
 * database has one connection, so a query from outside would wait for ever.
 */
export type Database = Kysely<Tables>;
export type Transaction = KyselyTransaction<Tables>;

/** Written as JSON text and read back parsed. */
export type Json<Value> = ColumnType<Value, string, string>;

// PGlite gives bigint as a number; pg would give a string.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

function openServerPool(connectionString: string, log: Logger): PostgresPool {
  const pool = new pg.Pool({
    connectionString,
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
    // A frozen hub must not hold an edition's lock against all the others.
    idle_in_transaction_session_timeout: 60 * SECOND,
  });
  // Unheard, a lost connection ends the process. Its next query fails, which is handled.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => {
    client.on('error', (error) => log.warn({ error }, 'Lost a database connection.'));
  });
  return pool;
}

export async function openDatabase(settings: Settings, log: Logger): Promise<Database> {
  const pool = settings.DATABASE_URL
    ? openServerPool(settings.DATABASE_URL, log)
    : await openEmbeddedPool(settings.DATA_DIR);
  return new Kysely<Tables>({
    dialect: new PostgresDialect({ pool }),
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
  });
}

/** Runs a transaction that no other with the same lock name overlaps, in any process. */
export function withLock<Result>(
  database: Database,
  name: string,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return database.transaction().execute(async (transaction) => {
    await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
    return work(transaction);
  });
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === '23505';
}
