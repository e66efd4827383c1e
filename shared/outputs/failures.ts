// An output that voters cannot be shown as it was made is the arena's failure, never its model's.
import type { Refusal } from '../platform/errors.ts';

/** The record tells the arena's failures from a model's by these opening words. */
export const ARENA_FAILURE = 'The arena could not show it';

/** `reason` reads on from the file's name. */
export const arenaFailure = (reason: string) => `${ARENA_FAILURE}: it ${reason}.`;

/** What is recorded of a file that was refused. A limit is the arena's own, so it is no model's fault. */
export const failureOf = ({ code, message }: Pick<Refusal, 'code' | 'message'>, noun: string) =>
  code === 'too-large' ? arenaFailure(message) : `Its ${noun} ${message}.`;

/** An import's warning of the arena's failure. */
export const leftOut = (reason: string) =>
  `${reason}, so it stays out of the vote as the arena's failure`;

export const isArenaFailure = (failure: string | null) =>
  failure?.startsWith(ARENA_FAILURE) ?? false;
