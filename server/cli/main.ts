#!/usr/bin/env node
import { Command } from 'commander';
import { Refusal } from '../../shared/protocol/errors.ts';
import { addAlertsCommand } from './alerts.ts';
import { addBackupCommand } from './backup.ts';
import { addDoctorCommand } from './doctor.ts';
import { addEditionCommand } from './edition.ts';
import { addLeagueCommand } from './league.ts';
import { addModeratorCommand } from './moderator.ts';
import { addPromptsCommand } from './prompts.ts';
import { addRateCommand } from './rate.ts';
import { addReplayCommand } from './replay.ts';
import { addRosterCommand } from './roster.ts';
import { addSeasonCommand } from './season.ts';
import { addServeCommands } from './serve.ts';
import { addVerifyCommand } from './verify.ts';

const program = new Command('blindpick')
  .description('An arena where a live crowd judges AI work blind.')
  .configureHelp({ showGlobalOptions: true });

addServeCommands(program);
addEditionCommand(program);
addRosterCommand(program);
addPromptsCommand(program);
addAlertsCommand(program);
addModeratorCommand(program);
addSeasonCommand(program);
addLeagueCommand(program);
addRateCommand(program);
addVerifyCommand(program);
addDoctorCommand(program);
addBackupCommand(program);
addReplayCommand(program);

try {
  await program.parseAsync();
} catch (error) {
  // Refusals and the system's own errors explain themselves; anything else is a bug to trace.
  const expected = error instanceof Refusal || (error instanceof Error && 'syscall' in error);
  console.error(expected ? error.message : error);
  process.exitCode = 1;
}
