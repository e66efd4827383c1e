import { bySide } from '../../ballots/choices.ts';
import { RulingBook, type Ruling } from '../../ballots/rulings.ts';
import type { FightTally } from '../../ratings/fights.ts';
import type { OfKind } from '../leaderboard/kinds.ts';
import type { OpenedFight } from './duel-files.ts';

export type TalliedFight = Pick<OpenedFight, 'id' | 'kind' | 'builds'> &
  Pick<FightTally, 'picks' | 'weights'>;

/** What the rating method is given: every fight that these rulings have not made void. */
export function ratedTallies(
  fights: readonly TalliedFight[],
  rulings: Ruling[],
): (FightTally & OfKind)[] {
  const book = new RulingBook(rulings.filter(({ fightId }) => fightId));
  return fights
    .filter(({ id }) => !book.isVoid(id))
    .map(({ id, kind, builds, picks, weights }) => ({
      id,
      kind,
      competitors: bySide((side) => builds[side].model),
      picks,
      weights,
    }));
}
