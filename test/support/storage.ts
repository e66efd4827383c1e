import { randomBytes } from 'node:crypto';
import { cpSync, mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';
import { createDatabase, TEMPLATE } from './servers.ts';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

export const embeddedStorage = () => ({ DATA_DIR: scratchFolder() });

/**
 * A new database in the run's PostgreSQL, with the run's Redis. Unless `empty`, it is as a first
 * start at the test clock's starting time would leave it.
 */
export async function serverStorage({ empty = false } = {}) {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const template = empty ? undefined : TEMPLATE;
  const DATABASE_URL = await createDatabase(inject('postgresUrl'), name, template);
  return { ...embeddedStorage(), DATABASE_URL, REDIS_URL: inject('redisUrl') };
}

/** For tests that hold on either database: PostgreSQL where it is installed, as it starts sooner. */
export async function anyStorage({ empty = false } = {}) {
  if (inject('postgresUrl')) return serverStorage({ empty });
  const storage = embeddedStorage();
  if (!empty) cpSync(join(inject('scratch'), 'template'), storage.DATA_DIR, { recursive: true });
  return storage;
}
