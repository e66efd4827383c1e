#!/usr/bin/env node
import { Command } from 'commander';
import { Refusal } from '../../shared/platform/errors.ts';
import { RELEASE } from '../platform/package-path.ts';
import { plainly } from './system-faults.ts';

/** Each module, by the commands that it adds. Loading all of them would slow every command. */
const MODULES = {
  'serve worker': async () => (await import('./serve.ts')).addServeCommands,
  edition: async () => (await import('./edition.ts')).addEditionCommand,
  provider: async () => (await import('./provider.ts')).addProviderCommand,
  roster: async () => (await import('./roster.ts')).addRosterCommand,
  prompts: async () => (await import('./prompts.ts')).addPromptsCommand,
  alerts: async () => (await import('./alerts.ts')).addAlertsCommand,
  moderator: async () => (await import('./moderator.ts')).addModeratorCommand,
  judge: async () => (await import('./judge.ts')).addJudgeCommand,
  show: async () => (await import('./show.ts')).addShowCommand,
  season: async () => (await import('./season.ts')).addSeasonCommand,
  league: async () => (await import('./league.ts')).addLeagueCommand,
  rate: async () => (await import('./rate.ts')).addRateCommand,
  'verify download': async () => (await import('./verify.ts')).addVerifyCommand,
  doctor: async () => (await import('./doctor.ts')).addDoctorCommand,
  'backup restore': async () => (await import('./backup.ts')).addBackupCommand,
  replay: async () => (await import('./replay.ts')).addReplayCommand,
};

const program = new Command('node blindpick')
  .description('An arena where a live crowd judges AI work blind.')
  .version(RELEASE)
  .configureHelp({ showGlobalOptions: true });

const modules = Object.entries(MODULES);
const asked = modules.filter(([names]) => names.split(' ').includes(process.argv[2] ?? ''));
const unasked = ['--version', '-V'].includes(process.argv[2] ?? '') ? [] : modules;
for (const [, load] of asked.length > 0 ? asked : unasked) (await load())(program);

try {
  await program.parseAsync();
} catch (thrown) {
  // A refusal explains itself; anything else is a bug to trace.
  const error = plainly(thrown);
  console.error(error instanceof Refusal ? error.message : error);
  process.exitCode = 1;
}
