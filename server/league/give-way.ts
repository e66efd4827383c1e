import { constants, getPriority, setPriority } from 'node:os';

/**
 * Lets the rest of the arena have the processor before the calling thread. Only Linux keeps a
 * priority for each thread: elsewhere this would slow the hub as well.
 */
export function giveWay(): void {
  const low = constants.priority.PRIORITY_BELOW_NORMAL;
  if (process.platform === 'linux' && getPriority() < low) setPriority(low);
}
