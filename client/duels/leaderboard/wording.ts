// What the pages say of a duel's standings, which depends on how and when they were fitted.
import type { ModelSummary } from '../../../shared/duels/leaderboard/protocol.ts';
import { MODELS_TO_PLACE } from '../../../shared/ratings/fight-places.ts';
import { FIGHTS_TO_RANK, type Bars, type FightStanding } from '../../../shared/ratings/fights.ts';

const BAR_NAMES = { interval: '95% interval', resampled: 'spread over resampled fights' };

/** A fit that does not say how its bars were made was resampled. */
export const barName = (bars: Bars = 'resampled') => BAR_NAMES[bars];

export const barEnds = ({ low, high }: FightStanding) => `${Math.round(low)}–${Math.round(high)}`;

export const PLACES_BEGIN = `once ${MODELS_TO_PLACE} models have ${FIGHTS_TO_RANK} settled fights each`;

/** Standings from before there were ranges have none. */
export function rankRange({ bestRank, worstRank }: FightStanding): string {
  if (!bestRank || !worstRank) return '';
  return `likely rank ${bestRank === worstRank ? bestRank : `${bestRank}–${worstRank}`}`;
}

/** The rated models with their marks in a chart: the place, or a letter for one that has none. */
export function markedModels(models: readonly ModelSummary[]) {
  const placed = models.filter(({ standing }) => standing?.place).length;
  return models.flatMap(({ standing, effort }, above) => {
    if (!standing) return [];
    const [round, letter] = [Math.floor((above - placed) / 26), (above - placed) % 26];
    const mark = standing.place ?? `${String.fromCharCode(97 + letter)}${round || ''}`;
    return { ...standing, effort, mark };
  });
}
