import { duels } from './0001-duels.ts';

/** Applied in name order. A released migration is never edited: add another. */
export const MIGRATIONS: Record<string, string> = {
  '0001-duels': duels,
};
