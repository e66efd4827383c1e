import type { Command } from 'commander';

export function addSeasonCommand(program: Command): void {
  void program;
}
