import { setFlagsFromString } from 'node:v8';
import { isMainThread } from 'node:worker_threads';
import { messages, PGlite } from '@electric-sql/pglite';
import { DurableFiles } from './embedded-files.ts';
import { KeptPlans } from './embedded-plans.ts';
import { serveThread } from './lasting-thread.ts';

/** PGlite fills its buffers at the start, and the default 128 MB only repeats the system's cache. */
const BUFFERS = ['-c', 'shared_buffers=16MB'];

const START = [
  // `-F` turns syncing off.
  ...PGlite.defaultStartParams.filter((flag) => flag !== '-F'),
  ...BUFFERS,
  // The default way to sync is fdatasync, which PGlite's build answers without doing anything.
  ...['-c', 'fsync=on', '-c', 'wal_sync_method=fsync'],
  // Viewers need the process's other open files.
  ...['-c', 'max_files_per_process=100'],
  // Picks wait while a table is analysed, and the default sample takes six times as long.
  ...['-c', 'default_statistics_target=10'],
];

let database: PGlite;
let plans: KeptPlans;
let crash: Error | undefined;

/** After a PANIC, as on a full disk, PGlite would spin for ever on the next message. */
function stopAtCrash(): void {
  const exchange = database.execProtocolStream.bind(database);
  database.execProtocolStream = async (message, options) => {
    if (crash) throw crash;
    const answers = await exchange(message, { ...options, throwOnError: false });
    const errors = answers.filter((answer) => answer instanceof messages.DatabaseError);
    crash = errors.find(({ severity }) => severity === 'PANIC' || severity === 'FATAL');
    const error = crash ?? errors[0];
    if (error) throw error;
    return answers;
  };
}

const api = {
  async open(folder: string): Promise<void> {
    let cause: string | undefined;
    database = await PGlite.create({
      fs: new DurableFiles(folder),
      startParams: START,
      initDbStartParams: BUFFERS,
      // PGlite's own error never says why PostgreSQL would not start.
      onStderr: (line) => Boolean((cause ??= /(?:FATAL|PANIC): +(.+)/.exec(line)?.[1])),
    }).catch((error: Error) => {
      throw new Error(cause ?? error.message);
    });
    stopAtCrash();
    plans = new KeptPlans(database);
  },

  /** Failures come back as values, since a thrown error loses its SQLSTATE between threads. */
  async query(text: string, parameters: unknown[]) {
    try {
      const began = performance.now();
      const { rows, affectedRows = 0 } = await plans.query(text, parameters);
      return { rows, affectedRows, ms: performance.now() - began };
    } catch (error) {
      const { message, code } = error as Error & { code?: string };
      return { failure: { message, code }, crashed: crash !== undefined };
    }
  },

  close: () => database.close(),
};

export type EmbeddedApi = typeof api;

// Run as a program, this module makes a new database in the folder that it is given.
if (isMainThread) {
  // The program ends too soon for optimised code to pay for its compiling.
  setFlagsFromString('--liftoff-only');
  await api.open(String(process.argv[2])).then(api.close);
} else serveThread(api);
