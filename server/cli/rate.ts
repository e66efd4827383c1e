import type { Command } from 'commander';

export function addRateCommand(program: Command): void {
  void program;
}
