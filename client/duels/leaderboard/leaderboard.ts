import { withChanges } from '../../../shared/duels/leaderboard/changes.ts';
import type { Leaderboard } from '../../../shared/duels/leaderboard/protocol.ts';
import { DEFAULT_KIND, type Kind } from '../../../shared/outputs/kinds.ts';
import { withPlaces, type PlacedStanding } from '../../../shared/ratings/fight-places.ts';
import { arena } from '../../platform/arena.ts';
import { brand } from '../../platform/brand.ts';
import { Store } from '../../platform/store.ts';
import { modelPath } from '../model-link.ts';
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

/** The kinds that have standings. The default kind's stand at the top, and the others' in `kinds`. */
function ratedKinds({ standings, kinds = {} }: Pick<Leaderboard, 'standings' | 'kinds'>) {
  const others = Object.keys(kinds) as Kind[];
  return standings.length > 0 || others.length === 0 ? [DEFAULT_KIND, ...others] : others;
}

/** The board of the kind that the viewer chose, or else of tonight's first fight. */
export function boardOf(all: Leaderboard): Board {
  const choices = ratedKinds(all);
  const tonight = schedule.value?.edition?.fights[0]?.kind;
  const kind =
    [chosen, tonight].find((each) => each && choices.includes(each)) ?? choices[0] ?? DEFAULT_KIND;
  const standings = withPlaces(all.kinds?.[kind] ?? all.standings);
  return { ...all, source: kind === DEFAULT_KIND ? all.source : 'crowd', kind, choices, standings };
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

/** For a name from outside the duel, which has a page only if it has fought there too. */
export function ratedModelPath(model: string): string | undefined {
  const { standings = [], kinds = {} } = leaderboard.value ?? {};
  const isRated = [standings, ...Object.values(kinds)]
    .flat()
    .some((each) => each.competitor === model);
  return isRated && brand.sections.includes('duels') ? modelPath(model) : undefined;
}

export function chooseKind(kind: Kind): void {
  chosen = kind;
  show();
}

arena.on('snapshot', (snapshot) => show(snapshot.leaderboard));
arena.on('ratings', show);
arena.on('rating-changes', (changes) => show(latest && withChanges(latest, changes)));
