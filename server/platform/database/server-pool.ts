import type { Socket } from 'node:net';
import pg from 'pg';
import type { Logger } from 'pino';
import { SECOND } from '../../../shared/time.ts';

/** How Blindpick's connections appear in `pg_stat_activity`. */
export const APPLICATION_NAME = 'blindpick';

// PGlite gives bigint as a number; pg would give a string.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

const socketOf = (client: pg.PoolClient) =>
  (client as unknown as pg.Client).connection.stream as Socket;

/** `timeoutMs` limits each wait on either end of a borrowed connection. 0 means no limit. */
export function openServerPool(connectionString: string, timeoutMs: number, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    application_name: APPLICATION_NAME,
    connectionTimeoutMillis: 5 * SECOND,
    keepAlive: true,
    statement_timeout: timeoutMs,
    // A frozen hub must not hold an edition's lock against all the others.
    idle_in_transaction_session_timeout: timeoutMs,
  });
  // Unheard, a lost connection ends the process. Its next query fails, which is handled.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => {
    client.on('error', (error) => log.warn({ error }, 'Lost a database connection.'));
    // A frozen or cut-off server cannot report its own timeout. pg's `query_timeout` would put
    // the connection back in the pool with its transaction still open, so it is closed instead.
    const socket = socketOf(client);
    socket.on('timeout', () => socket.destroy(new Error('The database stopped answering.')));
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(timeoutMs && timeoutMs + SECOND));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return pool;
}
