import type { BySide } from '../ballots/choices.ts';
import { sha256Hex } from '../platform/digest.ts';

/** A file's `replayHash`. A duel's voxel build has the digest of its blocks instead. */
export const fileDigest = (kind: string, originalHash: string, copyHash: string) =>
  sha256Hex(JSON.stringify([kind, originalHash, copyHash]));

export interface Opening {
  fightId: string;
  builds: BySide<{ model: string; replayHash: string }>;
  /** Random, or the few possible pairs of names could simply be tried. */
  nonce: string;
}

/** Published before any pick, to prove later that the names were not swapped. */
export function commitmentOf({ fightId, builds: { a, b }, nonce }: Opening): string {
  return sha256Hex(JSON.stringify([fightId, a.model, a.replayHash, b.model, b.replayHash, nonce]));
}
