import { execFile } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { packagePath } from '../../server/platform/package-path.ts';
import { launch } from '../../test/support/servers.ts';

const MAIN = packagePath('dist/server/cli/main.js');

/** Of a process and all that it has started. */
function residentMb(pid) {
  try {
    const own =
      Number(/VmRSS:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024;
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (task) => readFileSync(`/proc/${pid}/task/${task}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return children.reduce((sum, child) => sum + residentMb(child), own);
  } catch {
    return 0;
  }
}

/** From the command's start to its link, on a new arena that is already running. */
export async function judged(cwd, folder, settings = {}) {
  const env = { PORT: '0', DATA_DIR: mkdtempSync(join(cwd, 'data-')), ...settings };
  const server = await launch(process.execPath, [MAIN, 'serve'], /Blindpick is at/, { cwd, env });
  const began = performance.now();
  const running = promisify(execFile)(process.execPath, [MAIN, 'judge', folder], {
    cwd,
    env,
    maxBuffer: 2 ** 26,
  });
  let peakMb = 0;
  const watch = setInterval(() => {
    peakMb = Math.max(peakMb, residentMb(server.child.pid) + residentMb(running.child.pid));
  }, 100);
  try {
    await running;
    return { seconds: (performance.now() - began) / 1000, peakMb };
  } finally {
    clearInterval(watch);
    await server.stop();
    rmSync(env.DATA_DIR, { recursive: true });
  }
}
