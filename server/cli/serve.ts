import type { Command } from 'commander';
import { Refusal } from '../../shared/protocol/errors.ts';
import { readEnvironment, readSettings } from '../platform/settings.ts';

async function run(roles: { hub: boolean; workers: boolean }): Promise<void> {
  const settings = readSettings(readEnvironment());
  if (!roles.hub && !settings.DATABASE_URL) {
    throw new Refusal('invalid', 'A separate worker needs DATABASE_URL. "serve" has its own.');
  }
  // Loaded only here, so that the other commands start quickly.
  const { startArena } = await import('../app.ts');
  const arena = await startArena({ settings, ...roles });
  for (const signal of ['SIGINT', 'SIGTERM']) {
    process.once(signal, () => void arena.stop().then(() => process.exit()));
  }
  const publicly = settings.PUBLIC_URL ? ` (public address: ${settings.PUBLIC_URL})` : '';
  console.log(
    arena.url ? `Blindpick is at ${arena.url}${publicly}` : 'Blindpick workers are running.',
  );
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
