import type { DestinationStream, Logger } from 'pino';
import { Activity } from './activity.ts';
import { Changes } from './changes.ts';
import { SteadyClock, type Clock } from './clock.ts';
import {
  databaseRefusal,
  openDatabase,
  withPatientDatabase,
  type Database,
} from './database/database.ts';
import { migrate } from './database/migrate.ts';
import { Lifetime } from './lifetime.ts';
import { createLog } from './log.ts';
import { openRedis, type Redis } from './redis.ts';
import type { Settings } from './settings.ts';
import { Turns } from './turns.ts';

/** What every feature stands on. */
export interface Platform {
  settings: Settings;
  clock: Clock;
  log: Logger;
  database: Database;
  redis: Redis | undefined;
  changes: Changes;
  lifetime: Lifetime;
  activity: Activity;
  turns: Turns;
}

export interface PlatformOptions {
  settings: Settings;
  clock?: Clock;
  logTo?: DestinationStream;
}

/** For a step of the start, which may have to wait for another process that is taking it. */
export function withoutTimeLimit<Result>(
  { settings, log, database }: Pick<Platform, 'settings' | 'log' | 'database'>,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  // The embedded database has no time limit to lift, and cannot be opened twice.
  return settings.DATABASE_URL ? withPatientDatabase(settings, log, work) : work(database);
}

async function openMigrated(settings: Settings, log: Logger): Promise<Database> {
  let database: Database | undefined;
  try {
    database = await openDatabase(settings, log);
    await withoutTimeLimit({ settings, log, database }, migrate);
    return database;
  } catch (error) {
    await database?.destroy();
    throw databaseRefusal(settings, error);
  }
}

export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { settings, clock = new SteadyClock() } = options;
  const log = createLog(settings, options.logTo);
  const database = await openMigrated(settings, log);
  const redis = settings.REDIS_URL ? await openRedis(settings.REDIS_URL, log) : undefined;
  const lifetime = new Lifetime(log);
  lifetime.onEnd(() => database.destroy());
  lifetime.onEnd(() => redis?.close());
  const changes = new Changes(redis);
  return {
    settings,
    clock,
    log,
    database,
    redis,
    changes,
    lifetime,
    activity: new Activity(),
    turns: new Turns(),
  };
}
