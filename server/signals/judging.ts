import type { BALLOT_RULINGS, Ruling } from '../../shared/ballots/rulings.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Database } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { makeRuling } from '../rulings/service.ts';
import { restoredBallotIds } from '../rulings/store.ts';
import { ballotsAt, claimHold, markReviewed, setBlocked, signalById } from './store.ts';

const AUTOMATIC = 'automatic hold';

export async function findSignal(database: Database, id: string) {
  const signal = await signalById(database, id);
  if (!signal) throw new Refusal('not-found', 'That signal has cleared, or has been erased.');
  return signal;
}

/** The ruling lists the group's ballots as they are now. Later ones need a ruling of their own. */
export async function ruleOnSignal(
  platform: Platform,
  id: string,
  { kind, reason }: { kind: (typeof BALLOT_RULINGS)[number]; reason: string },
  author: string,
): Promise<Ruling> {
  const { contestId, positions } = await findSignal(platform.database, id);
  const wanted = {
    exclude: (ruled: string | null) => ruled !== 'excluded',
    restore: (ruled: string | null) => ruled !== null,
    dismiss: (ruled: string | null) => ruled === null,
  }[kind];
  const ballots = await ballotsAt(platform.database, contestId, positions);
  const ballotIds = ballots.filter(({ ruled }) => wanted(ruled)).map(({ ballotId }) => ballotId);
  if (ballotIds.length === 0) {
    throw new Refusal('conflict', `This signal has no ballots left to ${kind}.`);
  }
  return makeRuling(
    platform,
    { kind, ballotIds, contestId, reason },
    author,
    async (transaction) => {
      if (kind !== 'exclude') await markReviewed(transaction, id);
    },
  );
}

/** Excludes each ballot of the group once. A moderator's word always stands over this. */
export async function holdAutomatically(platform: Platform, id: string): Promise<void> {
  const signal = await signalById(platform.database, id);
  if (!signal || signal.reviewed) return;
  const { contestId, heldThrough, account } = signal;
  const fresh = signal.positions.filter((position) => position > heldThrough);
  if (fresh.length === 0) return;
  // A signal can clear and come back, or come back as another kind, with no memory of a review.
  const restored = await restoredBallotIds(platform.database, contestId);
  const ballotIds = (await ballotsAt(platform.database, contestId, fresh))
    .filter(({ ballotId, ruled }) => ruled === null && !restored.has(ballotId))
    .map(({ ballotId }) => ballotId);
  if (ballotIds.length === 0) return;

  const last = fresh.reduce((most, position) => Math.max(most, position));
  const reason = `Held for review, on a signal of the kind "${account.kind}".`;
  const request = { kind: 'exclude', ballotIds, contestId, reason } as const;
  await makeRuling(platform, request, AUTOMATIC, async (transaction) => {
    if (await claimHold(transaction, id, heldThrough, last)) return;
    throw new Refusal('conflict', 'Someone else has ruled on this signal meanwhile.');
  }).catch((error: unknown) => {
    if (!(error instanceof Refusal && error.code === 'conflict')) throw error;
  });
}

export async function blockAddress({ database, changes }: Platform, id: string, blocked: boolean) {
  const { day, addressTag } = await findSignal(database, id);
  if (!addressTag) throw new Refusal('invalid', 'This group is not one address.');
  await setBlocked(database, { day, addressTag }, blocked);
  changes.announce('signals');
}
