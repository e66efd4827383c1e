import { DEFAULT_KIND, KIND_NAMES, type Kind } from '../../outputs/kinds.ts';
import { barsUnder, rateFights, type FightTally, type Prior } from '../../ratings/fights.ts';
import type { Leaderboard } from './protocol.ts';

export interface OfKind {
  kind: Kind;
}

/**
 * Published ratings give the default kind's at the top, and any other's under `kinds`. This makes
 * `kinds`, which is undefined if no other kind has been fought.
 */
export function byOtherKind<Value>(
  fights: readonly OfKind[],
  valueOf: (kind: Kind) => Value,
): Partial<Record<Kind, Value>> | undefined {
  const fought = new Set(fights.map(({ kind }) => kind));
  const kinds = KIND_NAMES.filter((kind) => kind !== DEFAULT_KIND && fought.has(kind));
  if (kinds.length === 0) return undefined;
  return Object.fromEntries(kinds.map((kind) => [kind, valueOf(kind)]));
}

export const fightsOfKind = <Fight extends OfKind>(fights: readonly Fight[], kind: Kind) =>
  fights.filter((fight) => fight.kind === kind);

/** Each kind is fitted from its own fights alone. */
export function rateKinds(
  fights: readonly (FightTally & OfKind)[],
  prior: Prior,
  { resample = false, barsFrom }: { resample?: boolean; barsFrom?: Leaderboard } = {},
): Pick<Leaderboard, 'bars' | 'standings' | 'kinds'> {
  const rate = (kind: Kind) =>
    rateFights(fightsOfKind(fights, kind), prior, {
      resample,
      barsFrom: kind === DEFAULT_KIND ? barsFrom?.standings : barsFrom?.kinds?.[kind],
    });
  const kinds = byOtherKind(fights, rate);
  const standings = rate(DEFAULT_KIND);
  return { bars: barsUnder(prior, resample), standings, ...(kinds && { kinds }) };
}
