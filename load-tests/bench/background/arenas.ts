import { packagePath } from '../../../server/platform/package-path.ts';
import { startPostgres } from '../../../test/support/servers.ts';
import { cpuMeter, now } from '../hub/meters.ts';
import { lastRelease } from '../hub/releases.ts';

export const ADMIN_TOKEN = 'a-benchmark-token';
export const DATABASES = process.env.DATABASES?.split(',') ?? ['embedded', 'PostgreSQL'];

/** This checkout, and then the last release. */
export const releaseRoots = () => [packagePath(), lastRelease()];

/** A new arena with default settings, and a database of its own. */
export async function openMeteredArena(rig, root, database, settings = {}) {
  const postgres = database === 'PostgreSQL' ? await startPostgres({ fsync: true }) : undefined;
  if (postgres) rig.onClose(postgres.remove);
  const { pid, api } = await rig.start('../background/arena-process', 'all');
  const storage = { DATA_DIR: rig.folder(), DATABASE_URL: postgres?.url };
  const environment = {
    PORT: '0',
    ADMIN_TOKEN,
    TRUST_PROXY: 'loopback',
    LOG_LEVEL: 'warn',
    ...storage,
    ...settings,
  };
  return {
    url: await api.start(root, environment),
    query: api.query,
    /** Returns a function that gives the load since this call, with the database's CPU. */
    async meter() {
      const meters = [pid, ...(postgres ? [postgres.pid()] : [])].map(cpuMeter);
      const [queries, began] = [await api.queries(), now()];
      return async () => {
        const seconds = (now() - began) / 1000;
        const microseconds = meters.reduce((sum, meter) => sum + meter(), 0);
        return {
          corePercent: microseconds / 1e4 / seconds,
          queriesPerSecond: ((await api.queries()) - queries) / seconds,
        };
      };
    },
  };
}
