import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from './find-program.ts';
import { startPostgres, startRedis } from './servers.ts';

/** One PostgreSQL and one Redis for the whole run. Each test makes its own database in it. */
export default async function setup({ provide }) {
  const scratch = mkdtempSync(join(tmpdir(), 'blindpick-test-'));
  const postgres = findProgram('initdb') && (await startPostgres());
  const redis = findProgram('redis-server') && (await startRedis());
  provide('scratch', scratch);
  provide('postgresUrl', postgres?.url);
  provide('redisUrl', redis?.url);
  return async () => {
    await Promise.all([postgres?.remove(), redis?.remove()]);
    rmSync(scratch, { recursive: true, force: true });
  };
}
