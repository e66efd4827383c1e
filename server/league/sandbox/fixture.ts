import { gameOf } from '../../../shared/league/games/index.ts';
import type { Limits } from '../../../shared/league/limits.ts';
import { termsOf } from '../../../shared/league/pairings.ts';
import type { Fixture } from '../../../shared/league/records.ts';
import type { MatchOrder } from './scoresheet.ts';

/** `sources` is by program id. */
export function orderFor(
  fixture: Fixture,
  { game, limits, sources }: { game: string; limits: Limits; sources: Record<string, string> },
): MatchOrder {
  const [first = '', second = ''] = [sources[fixture.first], sources[fixture.second]];
  return { game, limits, sources: [first, second], ...termsOf(gameOf(game), fixture) };
}
