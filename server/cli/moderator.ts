import type { Command } from 'commander';

export function addModeratorCommand(program: Command): void {
  void program;
}
