import { execFile } from 'node:child_process';
import { closeSync, existsSync, openSync, rmSync, statfsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Mutex } from 'async-mutex';
import { tryLock } from 'fs-native-extensions';
import type { PostgresPool, PostgresPoolClient } from 'kysely';
import type { Logger } from 'pino';
import { Refusal } from '../../../shared/platform/errors.ts';
import { MINUTE, SECOND } from '../../../shared/platform/time.ts';
import { makeFolder, renameForGood, syncTree } from '../durable.ts';
import { packagePath } from '../package-path.ts';
import { runningStopwatch } from '../stopwatch.ts';
import type { EmbeddedApi } from './embedded-thread.ts';
import { keepUp } from './embedded-upkeep.ts';
import { startThread } from './lasting-thread.ts';

const ENGINE = 'server/platform/database/embedded-thread';

const databaseFolder = (dataFolder: string) => join(dataFolder, 'database');

/** Two processes on one folder would silently lose rows. The system frees this lock on any exit. */
function tryToLock(dataFolder: string): number | undefined {
  // Windows cannot lock a file that is open for appending alone.
  const descriptor = openSync(join(dataFolder, 'database.lock'), 'a+');
  if (tryLock(descriptor)) return descriptor;
  closeSync(descriptor);
  return undefined;
}

async function lockFolder(dataFolder: string): Promise<number> {
  await makeFolder(dataFolder, 0o700);
  const lock = tryToLock(dataFolder);
  if (lock !== undefined) return lock;
  throw new Refusal(
    'conflict',
    `Another Blindpick process is using DATA_DIR (${dataFolder}). ` +
      'Stop it, choose another DATA_DIR, or set DATABASE_URL to run several.',
  );
}

/** Looks without making a database where there is none. */
export function embeddedState(dataFolder: string): 'absent' | 'free' | 'in use' {
  if (!statSync(databaseFolder(dataFolder), { throwIfNoEntry: false })) return 'absent';
  const lock = tryToLock(dataFolder);
  if (lock === undefined) return 'in use';
  closeSync(lock);
  return 'free';
}

/** Its log grows by files of 16 MB, and it crashes if it cannot make the next. */
const SPARE_BYTES = 20 * 2 ** 20;
const REOPEN_EVERY_MS = 5 * SECOND;

export function embeddedHasSpace(dataFolder: string): boolean {
  const { bavail, bsize } = statfsSync(databaseFolder(dataFolder));
  return bavail * bsize >= SPARE_BYTES;
}

/** In a process of its own, since this takes 400 MB that the allocator would never give back. */
async function makeDatabase(folder: string): Promise<void> {
  // Made aside and renamed, so that an interrupted first start leaves no half database.
  const draft = `${folder}.new`;
  rmSync(draft, { recursive: true, force: true });
  await promisify(execFile)(process.execPath, [packagePath('dist', `${ENGINE}.js`), draft]).catch(
    (cause: unknown) => {
      throw new Error('It could not be made. It needs 60 MB of disk and 1 GB of memory.', {
        cause,
      });
    },
  );
  await syncTree(draft);
  await renameForGood(draft, folder);
}

async function startEngine(folder: string) {
  if (!existsSync(folder)) await makeDatabase(folder);
  // A power cut can leave PostgreSQL's own lock file empty, and it then refuses to start.
  rmSync(join(folder, 'postmaster.pid'), { force: true });
  return startThread<EmbeddedApi>(ENGINE, (api) => api.open(folder));
}

const diskFull = () => new Error('The disk is full. Free at least 20 MB.');

function withAdvice(dataFolder: string, cause: Error): Error {
  const folder = databaseFolder(dataFolder);
  if (!existsSync(folder)) return cause;
  if (!embeddedHasSpace(dataFolder)) return diskFull();
  const advice =
    `Check that this user may write to ${folder}. If it is damaged, move it aside and keep it, ` +
    'and run "node blindpick restore" with your latest backup.';
  return new Error(`${cause.message.replace(/\.?$/, '.')} ${advice}`, { cause });
}

type Engine = Awaited<ReturnType<typeof startEngine>>;

/** PGlite on its own thread, as a pool of one connection. After a crash it recovers from its log. */
export async function openEmbeddedPool(
  dataFolder: string,
  log: Logger,
  upkeepEveryMs = MINUTE,
): Promise<PostgresPool> {
  const lock = await lockFolder(dataFolder);
  const folder = databaseFolder(dataFolder);
  let engine: Engine | undefined = await startEngine(folder).catch((error: Error) => {
    closeSync(lock);
    throw withAdvice(dataFolder, error);
  });
  const connection = new Mutex();
  let ended = false;
  let reopenAt = 0;

  async function reopen(): Promise<Engine> {
    if (!embeddedHasSpace(dataFolder)) throw diskFull();
    if (performance.now() < reopenAt) throw new Error('The embedded database has crashed.');
    const reopened = await startEngine(folder).finally(
      () => (reopenAt = performance.now() + REOPEN_EVERY_MS),
    );
    log.info('The embedded database has recovered.');
    return reopened;
  }

  /** Bound to one engine, so that the rest of a crashed transaction never runs on the next. */
  const queryOn = (borrowed: Engine) => async (text: string, parameters: unknown[]) => {
    if (borrowed !== engine) throw new Error('The embedded database has crashed.');
    const answer = await borrowed.api.query(text, parameters);
    const stopwatch = runningStopwatch();
    if (stopwatch) stopwatch.ms += answer.ms ?? 0;
    // Kysely reads the row count only for commands that write.
    if (!answer.failure)
      return { command: 'UPDATE', rows: answer.rows, rowCount: answer.affectedRows };
    const error = Object.assign(new Error(answer.failure.message), answer.failure);
    if (answer.crashed && borrowed === engine) {
      log.error({ error }, 'The embedded database crashed, and will reopen when it can.');
      engine = undefined;
      await borrowed.stop();
    }
    throw error;
  };

  const runAlone = (statement: string) =>
    connection.runExclusive(() => (engine && !ended ? queryOn(engine)(statement, []) : undefined));
  const upkeep = setInterval(() => {
    keepUp(runAlone).catch((error: unknown) => log.error({ error }, 'Database upkeep failed.'));
  }, upkeepEveryMs).unref();

  return {
    async connect() {
      await runningStopwatch()?.beforeQuery();
      if (ended) throw new Error('The database is closed.');
      const release = await connection.acquire();
      try {
        engine ??= await reopen();
        return { query: queryOn(engine), release } as unknown as PostgresPoolClient;
      } catch (error) {
        release();
        throw error;
      }
    },
    async end() {
      ended = true;
      clearInterval(upkeep);
      await connection
        .runExclusive(() => engine?.api.close())
        .finally(() => engine?.stop())
        .finally(() => closeSync(lock));
    },
  };
}
