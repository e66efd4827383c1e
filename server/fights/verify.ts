import { commitmentOf, type Opening } from '../../shared/fights/commitment.ts';
import type { Audit } from '../open-data/verify/audit.ts';

/** Checks that a published fight opens its commitment, and notes the commitment for receipts. */
export function checkCommitment(
  audit: Audit,
  { label, name }: { label: string; name: string },
  fight: Opening & { commitment: string },
): void {
  const { fightId, builds, commitment } = fight;
  if (audit.commitments.has(fightId)) audit.fault('chain', label, `${name} is listed twice`);
  audit.commitments.set(fightId, commitment);
  if (commitmentOf(fight) === commitment) return;
  const names = `${builds.a.model} v ${builds.b.model}`;
  const message = `${name} was not committed to as ${names} with these builds`;
  audit.fault('commitment', label, `${message}: names were swapped or changed`);
}
