import type { Command } from 'commander';

export function addBackupCommand(program: Command): void {
  void program;
}
