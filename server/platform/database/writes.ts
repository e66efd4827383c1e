// Writes are noticed here, under all queries, so that no code has to remember to announce one.
import type { DatabaseConnection, Driver, Kysely, KyselyPlugin, QueryId } from 'kysely';

const WRITES = /\b(?:insert into|delete from|(?<!for |for no key )update)\s/i;

const quietQueries = new WeakSet<QueryId>();

const MARK_AS_QUIET: KyselyPlugin = {
  transformQuery: ({ queryId, node }) => (quietQueries.add(queryId), node),
  transformResult: ({ result }) => Promise.resolve(result),
};

/**
 * The same database, for writes so frequent that they should not wake every loop. The writer
 * announces a topic for the few loops that care.
 */
export const quietly = <Tables>(database: Kysely<Tables>) => database.withPlugin(MARK_AS_QUIET);

/** Calls `onWrite` when a connection that changed a row is given back, so after any commit. */
export function noticeWrites(driver: Driver, onWrite: () => void): void {
  const [watched, written] = [new WeakSet<DatabaseConnection>(), new WeakSet<DatabaseConnection>()];

  function watch(connection: DatabaseConnection): DatabaseConnection {
    if (watched.has(connection)) return connection;
    watched.add(connection);
    const execute = connection.executeQuery.bind(connection);
    connection.executeQuery = async <Row>(query: Parameters<typeof execute>[0]) => {
      if (quietQueries.has(query.queryId) || !WRITES.test(query.sql)) return execute<Row>(query);
      const hadWritten = written.has(connection);
      // A write whose answer is lost may have been committed all the same.
      written.add(connection);
      const result = await execute<Row>(query);
      if (!hadWritten && !result.numAffectedRows && result.rows.length === 0)
        written.delete(connection);
      return result;
    };
    return connection;
  }

  const acquire = driver.acquireConnection.bind(driver);
  const release = driver.releaseConnection.bind(driver);
  driver.acquireConnection = () => acquire().then(watch);
  driver.releaseConnection = (connection) => {
    if (written.delete(connection)) onWrite();
    return release(connection);
  };
}
