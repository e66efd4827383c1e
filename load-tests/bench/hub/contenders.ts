// Each starts a server, connects a crowd of its own to it, and says how to make it reveal.
import { randomBytes } from 'node:crypto';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { packagePath } from '../../../server/platform/package-path.ts';
import { sampleFight, smallFight } from '../../../test/support/builds.ts';
import { findProgram } from '../../../test/support/find-program.ts';
import { freePort, launch, startPostgres, startRedis } from '../../../test/support/servers.ts';

const NCHAN_MODULE = '/usr/lib/nginx/modules/ngx_nchan_module.so';
const ADMIN_TOKEN = randomBytes(16).toString('hex');
const MODELS = 12;
/** For an import to be stored, announced and prepared for, before its reveal is due. */
const LEAD_MS = 1200;
/** For a reveal, and the tick that follows it, to have reached everyone. */
const SETTLE_MS = 900;
const BASELINE_LEAD_MS = 200;

/** Together, these pack to the size of three average sample fights. */
export const SAMPLE_FIGHTS = ['dragon', 'pirate-ship', 'ramen'].map((scene) => sampleFight(scene));

const revealPayload = (at) => ({
  editionId: `e${randomBytes(8).toString('hex')}`,
  key: randomBytes(32).toString('hex'),
  liveAt: new Date(at).toISOString(),
});

async function gatherCrowd(rig, server, { port, connections, greeting, oneAddress }) {
  const { api: crowd } = await rig.start('crowd');
  const before = await server?.memoryInUse();
  await crowd.connect(port, connections, greeting, oneAddress);
  async function bytesEach() {
    const after = await server.memoryInUse();
    const each = (kind) => (after[kind] - before[kind]) / connections;
    return { retained: each('retained'), resident: each('resident') };
  }
  return { crowd, port, greeting, bytesEach };
}

export async function durablePostgres(rig) {
  const postgres = await startPostgres({ fsync: true });
  rig.onClose(() => postgres.remove());
  return postgres;
}

/** With no `storage`, the embedded database. */
export async function startBlindpick(
  rig,
  { connections, storage, workers = !storage, root = packagePath(), oneAddress },
) {
  // The embedded database has a thread of its own, and is meant to have a core for it.
  const { api: server, pid } = await rig.start('arena-server', storage ? 'server' : 'all');
  // The last release trusts no proxy unless it is told to.
  const settings = { PORT: '0', TRUST_PROXY: 'loopback', LOG_LEVEL: 'warn', ADMIN_TOKEN };
  const environment = { ...settings, DATA_DIR: rig.folder(), ...storage };
  const port = await server.start(root, environment, { hub: true, workers });
  const greeting = '42["snapshot"';
  const audience = await gatherCrowd(rig, server, { port, connections, greeting, oneAddress });
  const { crowd } = audience;
  const signed = { authorization: `Bearer ${ADMIN_TOKEN}` };
  const admin = async (path, body) =>
    JSON.parse(await crowd.request(`/api/v1/admin${path}`, body, signed));

  let drawn = 0;
  async function schedule(at, size) {
    const model = () => `example-lab/contestant-${drawn++ % MODELS}`;
    const prompt = 'A lighthouse on a rock in a storm, with a boat';
    const fights = Array.from({ length: size }, () => smallFight(model(), model(), prompt));
    const edition = { revealAt: new Date(at).toISOString(), fights };
    await admin('/editions', edition);
  }
  async function reveal(size = 3) {
    for (let leadMs = LEAD_MS; ; leadMs *= 2) {
      const at = Date.now() + leadMs;
      await schedule(at, size);
      // After a slow import, announcing it would be billed to the reveal.
      const inTime = at - Date.now() > (2 / 3) * leadMs;
      const heard = inTime
        ? await crowd.awaitReveal({ at, pid })
        : await delay(Math.max(0, at - Date.now()));
      await delay(SETTLE_MS);
      if (heard) return heard;
    }
  }
  /** Returns the new edition's fights. */
  async function goLive(size) {
    await reveal(size);
    return JSON.parse(await crowd.request('/api/v1/edition')).fights.map(({ id }) => id);
  }
  return { ...audience, server, pid, admin, reveal, goLive };
}

/** A hub as it is deployed: PostgreSQL with fsync, Redis, and a worker that refits the ratings. */
export async function startDeployment(rig, connections, root = packagePath()) {
  const [postgres, redis] = [await durablePostgres(rig), await startRedis()];
  rig.onClose(() => redis.remove());
  const storage = { DATABASE_URL: postgres.url, REDIS_URL: redis.url };
  // It shares the crowd's core, and time that it took from the crowd would read as the hub's delay.
  const { api: worker } = await rig.start('arena-server', 'rest', 10);
  const environment = { ...storage, LOG_LEVEL: 'warn', DATA_DIR: rig.folder() };
  await worker.start(root, environment, { hub: false, workers: true });
  return { ...(await startBlindpick(rig, { connections, storage, root })), postgres };
}

/** It emits the key as Blindpick does or, given bytes to push, those. */
export async function startStock(rig, { connections, push }) {
  const { api: server, pid } = await rig.start('stock-server', 'server');
  const port = await server.listen();
  const audience = await gatherCrowd(rig, server, { port, connections, greeting: '40' });
  return {
    ...audience,
    server,
    pid,
    async reveal() {
      const at = Date.now() + BASELINE_LEAD_MS;
      const content = push ? { base64: push.toString('base64') } : { payload: revealPayload(at) };
      void server.revealAt(at, content);
      return audience.crowd.awaitReveal({ at, pid, binary: Boolean(push) });
    },
  };
}

/** One worker on the servers' core. `server` is what goes in its one `server` block. */
export async function startNginx(rig, { connections, modules = '', server }) {
  const [folder, port] = [rig.folder(), await freePort()];
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'];
  const configuration = `
    ${modules}
    daemon off; worker_processes 1; pid nginx.pid; error_log stderr notice;
    events { worker_connections ${2 * connections}; }
    http {
      access_log off;
      ${scratch.map((kind) => `${kind}_temp_path ${kind};`).join(' ')}
      server { listen 127.0.0.1:${port} backlog=65535; ${server} }
    }`;
  writeFileSync(join(folder, 'nginx.conf'), configuration);
  const args = ['-c', rig.cores.server, findProgram('nginx'), '-p', folder, '-c', 'nginx.conf'];
  const nginx = await launch('taskset', args, /start worker process \d/);
  rig.onClose(() => nginx.stop());
  return { port, pid: nginx.child.pid };
}

export async function startNchan(rig, { connections }) {
  if (!existsSync(NCHAN_MODULE)) throw new Error('Install libnginx-mod-nchan for this measure.');
  const { port, pid } = await startNginx(rig, {
    connections,
    modules: `load_module ${NCHAN_MODULE};`,
    server: `
      location /socket.io/ { nchan_subscriber websocket; nchan_channel_id show; }
      location /publish { nchan_publisher; nchan_channel_id show; }`,
  });
  const audience = await gatherCrowd(rig, undefined, { port, connections, greeting: 'open' });
  return {
    ...audience,
    reveal() {
      const at = Date.now() + BASELINE_LEAD_MS;
      const publish = ['reveal', revealPayload(at)];
      return audience.crowd.awaitReveal({ at, pid, publish });
    },
  };
}
