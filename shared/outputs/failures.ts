// An output that voters cannot be shown as it was made is the arena's failure, never its model's.

/** The record tells the arena's failures from a model's by these opening words. */
export const ARENA_FAILURE = 'The arena could not show it';

/** `reason` reads on from the file's name. */
export const arenaFailure = (reason: string) => `${ARENA_FAILURE}: it ${reason}.`;

export const isArenaFailure = (failure: string | null) =>
  failure?.startsWith(ARENA_FAILURE) ?? false;
