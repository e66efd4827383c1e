import { connect, type Socket } from 'node:net';
import {
  CompiledQuery,
  PostgresDriver,
  type DatabaseConnection,
  type TransactionSettings,
} from 'kysely';
import pg from 'pg';
import type { Logger } from 'pino';
import { MINUTE, SECOND } from '../../../shared/platform/time.ts';

/** How Blindpick's connections appear in `pg_stat_activity`. */
export const APPLICATION_NAME = 'blindpick';

// PGlite gives bigint as a number; pg would give a string.
pg.types.setTypeParser(pg.types.builtins.INT8, Number);

const socketOf = (client: pg.PoolClient) =>
  (client as unknown as pg.Client).connection.stream as Socket;

const CANCEL_REQUEST = 80_877_102;
const CANCEL_WITHIN_MS = 3 * SECOND;

/** The protocol's own way to stop a statement, which PgBouncer passes on. pg has no call for it. */
function cancelStatement(client: pg.PoolClient): void {
  const { host, port, processID, secretKey } = client as unknown as pg.Client &
    Record<'processID' | 'secretKey', number>;
  const request = Buffer.alloc(16);
  [request.length, CANCEL_REQUEST, processID, secretKey].forEach((field, index) =>
    request.writeInt32BE(field, 4 * index),
  );
  const socket = host.startsWith('/') ? connect(`${host}/.s.PGSQL.${port}`) : connect(port, host);
  socket.on('error', () => undefined).setTimeout(CANCEL_WITHIN_MS, () => socket.destroy());
  socket.unref().resume().write(request);
}

/**
 * `timeoutMs` limits each wait for the server. 0 means no limit. The server's own
 * `statement_timeout` cannot do this: PgBouncer refuses it as a start-up parameter, and in
 * transaction mode a SET would land on another client's connection.
 */
function openServerPool(connectionString: string, timeoutMs: number, log: Logger): pg.Pool {
  const pool = new pg.Pool({
    connectionString,
    application_name: APPLICATION_NAME,
    connectionTimeoutMillis: 5 * SECOND,
    // Longer than a loop sleeps, since a new connection costs more than a hundred queries.
    idleTimeoutMillis: 2 * MINUTE,
    keepAlive: true,
  });
  const overdue = new WeakSet<pg.PoolClient>();
  // Unheard, a lost connection ends the process. Its next query fails, which is handled.
  pool.on('error', () => undefined);
  pool.on('connect', (client) => {
    client.on('error', (error) => log.warn({ error }, 'Lost a database connection.'));
    const socket = socketOf(client);
    socket.on('timeout', () => {
      // A frozen or cut-off server cannot be told to cancel. pg's `query_timeout` would put the
      // connection back in the pool with its transaction still open, so it is closed instead.
      if (overdue.has(client)) return socket.destroy(new Error('The database stopped answering.'));
      overdue.add(client);
      cancelStatement(client);
      socket.setTimeout(CANCEL_WITHIN_MS);
    });
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(timeoutMs));
  pool.on('release', (_error, client) => {
    socketOf(client).setTimeout(0);
    // A cancel that is still on its way must not stop the next borrower's statement.
    if (overdue.has(client)) void (client as unknown as pg.Client).end();
  });
  return pool;
}

/** PostgreSQL, directly or through PgBouncer: it leaves no setting on a connection. */
export class ServerDriver extends PostgresDriver {
  constructor(
    connectionString: string,
    private readonly timeoutMs: number,
    log: Logger,
  ) {
    super({ pool: openServerPool(connectionString, timeoutMs, log) });
  }

  /** The server limits a transaction itself, since a frozen hub must not keep its locks. */
  override async beginTransaction(
    connection: DatabaseConnection,
    { isolationLevel, accessMode }: TransactionSettings,
  ): Promise<void> {
    const isolation = isolationLevel && `isolation level ${isolationLevel}`;
    const begin = ['begin', isolation, accessMode].filter(Boolean).join(' ');
    const limits = ['statement_timeout', 'idle_in_transaction_session_timeout'].map(
      (name) => `set local ${name} = ${Math.ceil(this.timeoutMs)}`,
    );
    await connection.executeQuery(CompiledQuery.raw([begin, ...limits].join('; ')));
  }
}
