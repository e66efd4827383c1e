import type { Command } from 'commander';

export function addLeagueCommand(program: Command): void {
  void program;
}
