import type { Database } from './database/database.ts';

/** Single values that every process must agree on. */
export async function readValue(database: Database, name: string): Promise<string | undefined> {
  const query = database.selectFrom('arenaValues').select('value').where('name', '=', name);
  return (await query.executeTakeFirst())?.value;
}

export async function writeValue(database: Database, name: string, value: string): Promise<void> {
  await database
    .insertInto('arenaValues')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ value }))
    .execute();
}

/** Stores the value unless one is there, and returns whichever stands. */
export async function keepFirstValue(database: Database, name: string, value: string) {
  const row = await database
    .insertInto('arenaValues')
    .values({ name, value })
    .onConflict((conflict) => conflict.column('name').doUpdateSet({ name }))
    .returning('value')
    .executeTakeFirstOrThrow();
  return row.value;
}

export async function deleteValue(database: Database, name: string): Promise<void> {
  await database.deleteFrom('arenaValues').where('name', '=', name).execute();
}
