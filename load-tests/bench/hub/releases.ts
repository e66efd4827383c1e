// The product as an operator starts it: this checkout's, and the last release's as a baseline.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { packagePath } from '../../../server/platform/package-path.ts';
import { launch } from '../../../test/support/servers.ts';

const LAST_RELEASE = 'e6b1096';

/** Built once from this clone's history, with its own dependencies, and kept for later runs. */
export function lastRelease() {
  const root = join(tmpdir(), `blindpick-release-${LAST_RELEASE}`);
  if (!existsSync(join(root, 'setup.js'))) {
    mkdirSync(root, { recursive: true });
    const options = { cwd: packagePath(), maxBuffer: 2 ** 28 };
    const input = execFileSync('git', ['archive', LAST_RELEASE], options);
    execFileSync('tar', ['-x', '-C', root], { input });
  }
  execFileSync(process.execPath, ['setup.js'], {
    cwd: root,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  return root;
}

/** What `npm start` runs, with every setting that is not given at its default. */
export async function serve(rig, root, settings = {}, cores = rig.cores.all) {
  const ADMIN_TOKEN = randomBytes(16).toString('hex');
  const env = { PATH: process.env.PATH, PORT: '0', ADMIN_TOKEN, ...settings };
  const command = ['-c', cores, process.execPath, join(root, 'dist/server/cli/main.js'), 'serve'];
  const options = { cwd: rig.folder(), env };
  const { child, match, stop } = await launch('taskset', command, /Blindpick is at (\S+)/, options);
  rig.onClose(() => stop('SIGKILL'));
  const url = match[1];
  async function admin(path, body) {
    const response = await fetch(`${url}/api/v1/admin${path}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', authorization: `Bearer ${ADMIN_TOKEN}` },
      body: JSON.stringify(body),
    });
    if (!response.ok) throw new Error(await response.text());
    return response.json();
  }
  return {
    root,
    url,
    pid: child.pid,
    stop: () => stop('SIGKILL'),
    read: async (path) => (await fetch(`${url}/api/v1${path}`)).json(),
    admin,
    schedule: async (revealAt, fights) =>
      (await admin('/editions', { revealAt: new Date(revealAt).toISOString(), fights })).id,
  };
}
