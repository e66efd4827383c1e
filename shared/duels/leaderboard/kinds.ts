import { KIND_NAMES, type Kind } from '../../outputs/kinds.ts';
import { barsUnder, rateFights, type FightTally, type Prior } from '../../ratings/fights.ts';
import type { Leaderboard } from './protocol.ts';

/** A fight that names no kind is of voxels, as all of them once were. */
export interface OfKind {
  kind?: Kind;
}

export const kindOfFight = ({ kind = 'voxels' }: OfKind) => kind;

/** For what is published, which says nothing where it would say voxels. */
export const kindNote = ({ kind }: OfKind): OfKind => (kind && kind !== 'voxels' ? { kind } : {});

/** For each kind but voxels that has a fight here. Undefined if none has. */
export function byOtherKind<Value>(fights: readonly OfKind[], valueOf: (kind: Kind) => Value) {
  const kinds = KIND_NAMES.filter((kind) => fights.some((fight) => kindNote(fight).kind === kind));
  if (kinds.length === 0) return undefined;
  return Object.fromEntries(kinds.map((kind) => [kind, valueOf(kind)])) as Partial<
    Record<Kind, Value>
  >;
}

export const fightsOfKind = <Fight extends OfKind>(fights: readonly Fight[], kind: Kind) =>
  fights.filter((fight) => kindOfFight(fight) === kind);

/** Each kind is fitted from its own fights alone. */
export function rateKinds(
  fights: readonly (FightTally & OfKind)[],
  prior: Prior,
  { resample = false } = {},
): Pick<Leaderboard, 'bars' | 'standings' | 'kinds'> {
  const rate = (kind: Kind) => rateFights(fightsOfKind(fights, kind), prior, { resample });
  const kinds = byOtherKind(fights, rate);
  return { bars: barsUnder(prior, resample), standings: rate('voxels'), ...(kinds && { kinds }) };
}
