// The processes of one measure. Servers get the first core; all the rest share the others.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expose, wrap } from 'comlink';

/** Real phones do not all pause together, so a process that plays a crowd seldom collects. */
const CROWDS = ['crowd', 'strangers'];
const ROOMY = ['--min-semi-space-size=64', '--initial-old-space-size=2000'];

function allowedCores() {
  const list = /Cpus_allowed_list:\s*(\S+)/.exec(readFileSync('/proc/self/status', 'utf8'))[1];
  return list.split(',').flatMap((range) => {
    const [first, last = first] = range.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, at) => first + at);
  });
}

function endpointOf(channel) {
  return {
    postMessage: (message) => channel.connected && channel.send(message),
    addEventListener: (_type, listener) => channel.on('message', (data) => listener({ data })),
    removeEventListener() {},
  };
}

/** In a child: offers these functions to the benchmark, and ends when the benchmark does. */
export function offer(api) {
  expose(api, endpointOf(process));
  process.on('disconnect', () => process.exit());
  process.send('ready');
}

/** Unless `pinned`, as for a browser that needs several cores, nothing is kept off the first. */
export function openRig({ pinned = true } = {}) {
  const [first, ...others] = allowedCores();
  const cores = {
    server: `${first}`,
    rest: others.join() || `${first}`,
    all: [first, ...others].join(),
  };
  const pinSelf = (list) => execFileSync('taskset', ['-pc', list, `${process.pid}`]);
  const endings = [() => pinSelf(cores.all)];
  // PostgreSQL, Redis and whatever else this process starts inherit its cores.
  if (pinned) pinSelf(cores.rest);

  const interrupt = () => void rig.close().then(() => process.exit(1));
  process.once('SIGINT', interrupt).once('SIGTERM', interrupt);
  endings.push(() => process.off('SIGINT', interrupt).off('SIGTERM', interrupt));

  const rig = {
    cores,
    /** Put before each child's command, to run it in a network namespace. */
    prefix: [],
    onClose: (ending) => endings.push(ending),

    folder() {
      const folder = mkdtempSync(join(tmpdir(), 'blindpick-bench-'));
      endings.push(() => rmSync(folder, { recursive: true, force: true }));
      return folder;
    },

    /** Runs a module beside this one, and returns what it offers. */
    async start(module, on = 'rest', niceness = 0) {
      const flags = ['--expose-gc', '--import', 'tsx', ...(CROWDS.includes(module) ? ROOMY : [])];
      const node = ['nice', `-n${niceness}`, process.execPath, ...flags];
      const path = join(import.meta.dirname, `${module}.ts`);
      const [command, ...args] = [...rig.prefix, 'taskset', '-c', cores[on], ...node, path];
      const child = spawn(command, args, { stdio: ['ignore', 'inherit', 'inherit', 'ipc'] });
      const exited = once(child, 'exit');
      child.on('exit', interrupt).setMaxListeners(0);
      const stop = () => child.off('exit', interrupt).kill('SIGKILL') && exited;
      endings.push(stop);
      await once(child, 'message');
      return { pid: child.pid, api: wrap(endpointOf(child)), stop };
    },

    async close() {
      while (endings.length > 0) await endings.pop()();
    },
  };
  return rig;
}
