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
  { settings, log, database, changes }: Pick<Platform, 'settings' | 'log' | 'database' | 'changes'>,
  work: (database: Database) => Promise<Result>,
): Promise<Result> {
  // The embedded database has no time limit to lift, and cannot be opened twice.
  if (!settings.DATABASE_URL) return work(database);
  // Writes through this other pool are not noticed one by one.
  return withPatientDatabase(settings, log, work).finally(() => changes.announce('anything'));
}

async function openMigrated(settings: Settings, log: Logger, changes: Changes): Promise<Database> {
  let database: Database | undefined;
  try {
    database = await openDatabase(settings, log, () => changes.announce('anything'));
    await withoutTimeLimit({ settings, log, database, changes }, migrate);
    return database;
  } catch (error) {
    await database?.destroy();
    throw databaseRefusal(settings, error);
  }
}

export async function openPlatform(options: PlatformOptions): Promise<Platform> {
  const { settings, clock = new SteadyClock() } = options;
  const log = createLog(settings, options.logTo);
  const changes = new Changes();
  const database = await openMigrated(settings, log, changes);
  const redis = settings.REDIS_URL ? await openRedis(settings.REDIS_URL, log) : undefined;
  const lifetime = new Lifetime(log);
  lifetime.onEnd(() => database.destroy());
  lifetime.onEnd(() => redis?.close());
  const [activity, turns] = [new Activity(), new Turns()];
  return { settings, clock, log, database, redis, changes, lifetime, activity, turns };
}
