// One release's whole product in one process, with a count of its queries.
import { offer } from '../hub/rig.ts';

let [arena, sql] = [];
let queries = 0;

/** Under Kysely, so that a transaction's `begin` and `commit` count too, on either database. */
function countQueries({ prototype }) {
  const { acquireConnection } = prototype;
  const counted = new WeakSet();
  prototype.acquireConnection = async function () {
    const connection = await acquireConnection.call(this);
    if (counted.has(connection)) return connection;
    const execute = connection.executeQuery.bind(connection);
    connection.executeQuery = (query) => (queries++, execute(query));
    counted.add(connection);
    return connection;
  };
}

offer({
  async start(root, environment) {
    const kysely = await import(`${root}/node_modules/kysely/dist/esm/index.js`);
    ({ sql } = kysely);
    countQueries(kysely.PostgresDriver);
    const { startArena } = await import(`${root}/dist/server/app.js`);
    const { readSettings } = await import(`${root}/dist/server/wiring/settings.js`);
    arena = await startArena({ settings: readSettings(environment), hub: true, workers: true });
    return arena.url;
  },
  queries: () => queries,
  query: async (text) => (await sql.raw(text).execute(arena.platform.database)).rows,
});
