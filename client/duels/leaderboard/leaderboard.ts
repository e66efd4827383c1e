import type { Leaderboard } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Kind } from '../../../shared/outputs/kinds.ts';
import { withPlaces, type PlacedStanding } from '../../../shared/ratings/fight-places.ts';
import { arena } from '../../platform/arena.ts';
import { Store } from '../../platform/store.ts';
import { schedule } from '../schedule.ts';

/** The standings of one kind, and the kinds that there are to choose from. */
export interface Board extends Leaderboard {
  standings: PlacedStanding[];
  kind: Kind;
  choices: Kind[];
}

export const leaderboard = new Store<Board | undefined>(undefined);

const firstSeen = new Map<string, number>();
let latest: Leaderboard | undefined;
let chosen: Kind | undefined;

/** How far a rating has moved since this page was opened. */
export function movement(competitor: string, rating: number): number {
  return rating - (firstSeen.get(`${leaderboard.value?.kind} ${competitor}`) ?? rating);
}

/** Of the kind that the viewer chose, or else of tonight's. */
export function boardOf(all: Leaderboard): Board {
  const others = Object.keys(all.kinds ?? {}) as Kind[];
  const choices: Kind[] =
    all.standings.length > 0 || others.length === 0 ? ['voxels', ...others] : others;
  const tonight = schedule.value?.edition?.fights[0]?.kind;
  const kind =
    [chosen, tonight].find((each) => each && choices.includes(each)) ?? choices[0] ?? 'voxels';
  const standings = withPlaces(all.kinds?.[kind] ?? all.standings);
  return { ...all, source: kind === 'voxels' ? all.source : 'crowd', kind, choices, standings };
}

function show(news = latest): void {
  if (!(latest = news)) return;
  const board = boardOf(latest);
  for (const { competitor, rating } of board.standings) {
    const key = `${board.kind} ${competitor}`;
    if (!firstSeen.has(key)) firstSeen.set(key, rating);
  }
  leaderboard.value = board;
}

export function chooseKind(kind: Kind): void {
  chosen = kind;
  show();
}

arena.on('snapshot', (snapshot) => show(snapshot.leaderboard));
arena.on('ratings', show);
