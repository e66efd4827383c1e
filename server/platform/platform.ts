import type { DestinationStream, Logger } from 'pino';
import { Refusal } from '../../shared/protocol/errors.ts';
import { Changes } from './changes.ts';
import { systemClock, type Clock } from './clock.ts';
import { openDatabase, type Database } from './database/database.ts';
import { migrate } from './database/migrate.ts';
import { Lifetime } from './lifetime.ts';
import { createLog } from './log.ts';
import { openRedis, type Redis } from './redis.ts';
import type { Settings } from './settings.ts';

/** What every feature stands on. */
export interface Platform {
  settings: Settings;
  clock: Clock;
  log: Logger;
  database: Database;
  redis: Redis | undefined;
  changes: Changes;
  lifetime: Lifetime;
}

export interface PlatformOptions {
  settings: Settings;
  clock?: Clock;
  logTo?: DestinationStream;
}

export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { settings, clock = systemClock } = options;
  const log = createLog(settings, options.logTo);
  const database = await openDatabase(settings, log);
  try {
    await migrate(database);
  } catch (error) {
    await database.destroy();
    const { message, code } = error as NodeJS.ErrnoException;
    const setting = settings.DATABASE_URL ? 'DATABASE_URL' : 'DATA_DIR';
    throw new Refusal('unavailable', `Cannot open the database at ${setting}: ${message || code}`);
  }
  const redis = settings.REDIS_URL ? openRedis(settings.REDIS_URL, log) : undefined;
  const lifetime = new Lifetime(log);
  lifetime.onEnd(() => database.destroy());
  lifetime.onEnd(() => redis?.close());
  return { settings, clock, log, database, redis, changes: new Changes(redis), lifetime };
}
