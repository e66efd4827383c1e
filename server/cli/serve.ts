import { setFlagsFromString } from 'node:v8';
import type { Command } from 'commander';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import type { Arena } from '../app.ts';
import { readEnvironment } from '../platform/settings.ts';
import { readSettings } from '../wiring/settings.ts';

/** A command that starts a server waits for these words in its log. */
export const READY_WORDS = 'Blindpick is at';
export const WELCOME_WORDS = 'To become its admin, open this one-time link:';

/** Under the 30 s that the compose file and the systemd unit allow. */
const STOP_WITHIN_MS = 20 * SECOND;

function superviseProcess(arena: Arena): void {
  const { log, lifetime } = arena.platform;
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // Not `once`: a terminal and npm may each pass the same signal on, and the second would kill.
    process.on(signal, () => {
      if (lifetime.signal.aborted) return;
      log.info({ signal }, 'Stopping.');
      setTimeout(() => {
        log.error('Stopping took too long, and was cut short.');
        process.exit(1);
      }, STOP_WITHIN_MS);
      void arena.stop().then(() => process.exit());
    });
  }
  // A log on a full disk loses its lines, which is no reason to end the process.
  process.stderr.on('error', () => undefined);
  // Node's own report would break the log's format, and print every field of the error.
  process.on('uncaughtException', (error) => {
    log.fatal({ error }, 'The process cannot go on.');
    process.exit(1);
  });
}

async function run(roles: { hub: boolean; workers: boolean }): Promise<void> {
  const settings = readSettings(readEnvironment());
  if (!roles.hub && !settings.DATABASE_URL) {
    throw new Refusal('invalid', 'A separate worker needs DATABASE_URL. "serve" has its own.');
  }
  // On a large machine, V8 would let the heap grow to four times its use before collecting.
  setFlagsFromString('--heap-growing-percent=60');
  // Optimising the embedded database's code takes memory that the allocator never gives back.
  setFlagsFromString('--wasm-num-compilation-tasks=1 --wasm-tiering-budget=20000000');
  // Loaded only here, so that the other commands start quickly.
  const { startArena } = await import('../app.ts');
  const arena = await startArena({ settings, ...roles });
  superviseProcess(arena);
  if (!arena.url) return console.log('Blindpick workers are running.');
  const { firstAdminLink } = await import('../moderation/first-admin.ts');
  const link = await firstAdminLink(arena.platform, arena.url).catch((error: unknown) =>
    arena.platform.log.warn({ error }, "A first admin's link must wait for the next start."),
  );
  const publicly = settings.PUBLIC_URL ? ` (public address: ${settings.PUBLIC_URL})` : '';
  console.log(`${READY_WORDS} ${arena.url}${publicly}${link ? `\n${WELCOME_WORDS} ${link}` : ''}`);
}

export function addServeCommands(program: Command): void {
  program
    .command('serve')
    .description('run the site, its hub and the workers')
    .option('--no-workers', 'run a hub alone')
    .action(({ workers }: { workers: boolean }) => run({ hub: true, workers }));
  program
    .command('worker')
    .description('run the workers alone')
    .action(() => run({ hub: false, workers: true }));
}
