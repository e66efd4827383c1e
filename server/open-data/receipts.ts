import { claimOf } from '../../shared/open-data/receipts.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { FoundBallot } from '../../shared/protocol/open-data.ts';
import type { Database } from '../platform/database/database.ts';
import { contestById } from '../rulings/store.ts';
import { readBallots } from './ballot-reader.ts';
import { findContest, placeOfBallot } from './contest-store.ts';
import type { BundleLibrary } from './library.ts';

/**
 * It takes the whole receipt and never a bare ballot id: only someone who has picked a live fight
 * may be told its names.
 */
export async function ballotByReceipt(
  database: Database,
  library: BundleLibrary,
  receipt: string,
): Promise<FoundBallot> {
  const { pickHash, ballotId } = claimOf(receipt);
  const place = await placeOfBallot(database, pickHash, ballotId);
  if (!place) {
    throw new Refusal(
      'not-found',
      'No ballot here has that receipt. Check that it is complete, and from this arena.',
    );
  }
  const { contestId, position, prompt } = place;
  const contest = await contestById(database, contestId);
  const state = await findContest(database, contest);
  const pages = readBallots(database, contest, { after: position - 1, through: position });
  const [ballot] = (await pages.next()).value ?? [];
  if (!ballot || !state) throw new Error(`Ballot ${ballotId} cannot be read back.`);

  const { timestamp, fightId, competitors, choice, reason } = ballot;
  const closed = state.status === 'closed';
  return {
    ballotId,
    timestamp,
    position,
    contest: { ...contest, sample: state.sample, closed },
    fightId,
    prompt,
    competitors,
    choice,
    counted: reason === null,
    reason,
    bundle: closed && reason !== 'closed' ? await library.bundleOfContest(contestId) : null,
  };
}
