// A pick moves every rating a little, but few by enough to see. Only those need to be sent.
import type { Kind } from '../../outputs/kinds.ts';
import type { FightStanding } from '../../ratings/fights.ts';
import type { Leaderboard } from './protocol.ts';

/** A row that replaces the one at `index` in the standings, or in those of `kind`. */
export interface RatingChange {
  kind?: Kind;
  index: number;
  standing: FightStanding;
}

/** Screens show whole points, and a rating's movement to a tenth. */
const asSeen = ({ rating, low, high, ...rest }: FightStanding) =>
  JSON.stringify([[rating, 10 * rating, low, high].map(Math.round), rest]);

const tablesOf = ({ standings, kinds = {} }: Leaderboard) =>
  new Map([[undefined, standings], ...Object.entries(kinds)] as [
    Kind | undefined,
    FightStanding[],
  ][]);

const outlineOf = (board: Leaderboard) =>
  JSON.stringify([
    { ...board, standings: undefined, kinds: undefined },
    [...tablesOf(board)].map(([kind, { length }]) => [kind, length]),
  ]);

/** Undefined if more than rows has changed, so that the whole leaderboard must be sent. */
export function changesBetween(
  earlier: Leaderboard,
  latest: Leaderboard,
): RatingChange[] | undefined {
  if (outlineOf(earlier) !== outlineOf(latest)) return undefined;
  const earlierTables = tablesOf(earlier);
  return [...tablesOf(latest)].flatMap(([kind, standings]) =>
    standings.flatMap((standing, index) => {
      const replaced = earlierTables.get(kind)?.[index];
      return replaced && asSeen(replaced) === asSeen(standing) ? [] : { kind, index, standing };
    }),
  );
}

export function withChanges(board: Leaderboard, changes: readonly RatingChange[]): Leaderboard {
  const changed = structuredClone(board);
  const tables = tablesOf(changed);
  for (const { kind, index, standing } of changes) tables.get(kind)?.splice(index, 1, standing);
  return changed;
}
