import { randomBytes } from 'node:crypto';
import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { inject } from 'vitest';

export const scratchFolder = () => mkdtempSync(join(inject('scratch'), 'folder-'));

export const embeddedStorage = () => ({ DATA_DIR: scratchFolder() });

/** A new database in the run's PostgreSQL, with the run's Redis. */
export async function serverStorage() {
  const name = `test_${randomBytes(6).toString('hex')}`;
  const client = new pg.Client(inject('postgresUrl'));
  await client.connect();
  await client.query(`create database ${name}`).finally(() => client.end());
  const DATABASE_URL = inject('postgresUrl').replace(/postgres$/, name);
  return { ...embeddedStorage(), DATABASE_URL, REDIS_URL: inject('redisUrl') };
}

/** For tests that hold on either database: PostgreSQL where it is installed, as it starts sooner. */
export const anyStorage = async () => (inject('postgresUrl') ? serverStorage() : embeddedStorage());
