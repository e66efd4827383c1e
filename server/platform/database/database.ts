import {
  CamelCasePlugin,
  Kysely,
  PostgresAdapter,
  PostgresDriver,
  PostgresIntrospector,
  PostgresQueryCompiler,
  sql,
  type ColumnType,
  type Transaction as KyselyTransaction,
} from 'kysely';
import type { Logger } from 'pino';
import { Refusal } from '../../../shared/platform/errors.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import type { Settings } from '../settings.ts';
import { openEmbeddedPool } from './embedded.ts';
import { ServerDriver } from './server-pool.ts';
import { noticeWrites } from './writes.ts';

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

const failures = new WeakSet<object>();

/** Whether the database or the way to it failed, and not the code that used it. */
export const isDatabaseFailure = (error: unknown) => failures.has(error as object);

function noteFailure(error: unknown): unknown {
  if (error instanceof Error) failures.add(error);
  return error;
}

export async function openDatabase(
  settings: Settings,
  log: Logger,
  onWrite?: () => void,
): Promise<Database> {
  const driver = settings.DATABASE_URL
    ? new ServerDriver(settings.DATABASE_URL, settings.DATABASE_TIMEOUT_SECONDS * SECOND, log)
    : new PostgresDriver({ pool: await openEmbeddedPool(settings.DATA_DIR, log) });
  if (onWrite) noticeWrites(driver, onWrite);
  const acquire = driver.acquireConnection.bind(driver);
  driver.acquireConnection = () =>
    acquire().catch((error: unknown) => {
      throw noteFailure(error);
    });
  return new Kysely<Tables>({
    dialect: {
      createDriver: () => driver,
      createAdapter: () => new PostgresAdapter(),
      createQueryCompiler: () => new PostgresQueryCompiler(),
      createIntrospector: (database) => new PostgresIntrospector(database),
    },
    plugins: [new CamelCasePlugin({ maintainNestedObjectKeys: true })],
    log: (event) => void (event.level === 'error' && noteFailure(event.error)),
  });
}

/** Any failure as one line that names the setting to look at. */
export function databaseRefusal(settings: Settings, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const { message, code } = error as NodeJS.ErrnoException;
  const setting = settings.DATABASE_URL ? 'DATABASE_URL' : 'DATA_DIR';
  return new Refusal('unavailable', `Cannot open the database at ${setting}: ${message || code}`);
}

/** Opens the database for one task that may take as long as it needs, such as a migration. */
export async function withPatientDatabase<Result>(
  settings: Settings,
  log: Logger,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  let database: Database | undefined;
  try {
    database = await openDatabase({ ...settings, DATABASE_TIMEOUT_SECONDS: 0 }, log);
    await sql`select`.execute(database);
  } catch (error) {
    await database?.destroy();
    throw databaseRefusal(settings, error);
  }
  return work(database).finally(() => database.destroy());
}

/** Waits for the lock of this name, in any process, and holds it to the transaction's end. */
export async function takeLock(transaction: Transaction, name: string): Promise<void> {
  await sql`select pg_advisory_xact_lock(hashtext(${name}))`.execute(transaction);
}

/** Runs a transaction that no other with the same lock name overlaps. */
export function withLock<Result>(
  database: Database,
  name: string,
  work: (transaction: Transaction) => Promise<Result>,
): Promise<Result> {
  return database.transaction().execute(async (transaction) => {
    await takeLock(transaction, name);
    return work(transaction);
  });
}

export function isUniqueViolation(error: unknown): boolean {
  return error instanceof Error && 'code' in error && error.code === '23505';
}
