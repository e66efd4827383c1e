import { sql } from 'kysely';
import { Refusal } from '../../../shared/platform/errors.ts';
import { ADMIN_TOKEN_VALUE, FIRST_ADMIN_VALUE } from '../../platform/admin-token.ts';
import type { Database } from '../../platform/database/database.ts';
import { refuseNewerData, storedDataVersion } from '../../platform/database/migrate.ts';
import { sequencesOf, tablesToBackUp, type Table } from './catalogue.ts';

const ROWS_AT_ONCE = { plain: 2000, bulky: 16 };

/** A backup that held either secret would let in a revoked admin, or whoever finds the file. */
const WITHOUT_SECRETS = sql`name not in (${sql.lit(ADMIN_TOKEN_VALUE)}, ${sql.lit(FIRST_ADMIN_VALUE)})`;

/** The whole database as it was at one instant. */
export interface Snapshot {
  dataVersion: number;
  sequences: Record<string, string>;
  tables: Table[];
  /** In batches, each row as `rowAsLine` gives it. */
  rowsOf(table: Table): AsyncGenerator<string[]>;
}

export type WithSnapshot = (
  database: Database,
  use: (snapshot: Snapshot) => Promise<void>,
) => Promise<void>;

/** A JSON array of the row's values as text. */
export function rowAsLine({ columns }: Table) {
  const values = columns.map(({ name }) => sql`${sql.id(name)}::text`);
  return sql`to_json(array[${sql.join(values)}])::text`;
}

export const isBackedUp = ({ name }: Table) =>
  name === 'arena_values' ? WITHOUT_SECRETS : sql`true`;

export async function readContents(transaction: Database): Promise<Omit<Snapshot, 'rowsOf'>> {
  const dataVersion = await storedDataVersion(transaction);
  if (dataVersion === 0) throw new Refusal('not-found', 'The database holds no arena yet.');
  refuseNewerData('The database', dataVersion);
  const tables = await tablesToBackUp(transaction);
  return { dataVersion, tables, sequences: await sequencesOf(transaction) };
}

async function* readThroughCursor(transaction: Database, table: Table) {
  await sql`
    declare backup no scroll cursor for select ${rowAsLine(table)} as line
    from only ${sql.id(table.name)} where ${isBackedUp(table)}`.execute(transaction);
  const count = sql.lit(ROWS_AT_ONCE[table.bulky ? 'bulky' : 'plain']);
  for (;;) {
    const { rows } = await sql<{ line: string }>`fetch ${count} from backup`.execute(transaction);
    if (rows.length === 0) break;
    yield rows.map(({ line }) => line);
  }
  await sql`close backup`.execute(transaction);
}

/** Holds a connection from beginning to end, and writes nothing. */
export const inOneTransaction: WithSnapshot = (database, use) =>
  database
    .transaction()
    .setIsolationLevel('repeatable read')
    .execute(async (transaction) => {
      const contents = await readContents(transaction);
      // An upgrade must not rewrite a table that has yet to be read.
      const names = contents.tables.map(({ name }) => sql.id(name));
      await sql`lock table ${sql.join(names)} in access share mode`.execute(transaction);
      // Values must read back exactly, however this server is set to show them.
      await sql`set local datestyle = 'ISO'`.execute(transaction);
      await sql`set local extra_float_digits = 3`.execute(transaction);
      await use({ ...contents, rowsOf: (table) => readThroughCursor(transaction, table) });
    });
