import { Migrator, sql, type Migration } from 'kysely';
import { MIGRATIONS } from '../migrations/index.ts';
import type { Database } from './database.ts';

/** The embedded database takes one statement at a time. Each ends a line with a semicolon. */
function asMigration(script: string): Migration {
  return {
    async up(database) {
      for (const statement of script.split(/;\n/).filter((text) => text.trim())) {
        await sql.raw(statement).execute(database);
      }
    },
  };
}

/** Safe when several processes start together: Kysely runs these in one locked transaction. */
export async function migrate(database: Database): Promise<void> {
  const migrations = Object.fromEntries(
    Object.entries(MIGRATIONS).map(([name, script]) => [name, asMigration(script)]),
  );
  const provider = { getMigrations: () => Promise.resolve(migrations) };
  const migrator = new Migrator({ db: database.withoutPlugins(), provider });
  const { error } = await migrator.migrateToLatest();
  if (error) throw error as Error;
}
