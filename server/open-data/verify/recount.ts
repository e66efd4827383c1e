import { z } from 'zod';
import { FirstBallotRule } from '../../../shared/ballots/counting.ts';
import { rulingSchema } from '../../../shared/ballots/protocol.ts';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import { asShown, type Pairing, type PublishedBallot } from '../../../shared/open-data/ballots.ts';
import { Numbering } from '../../../shared/platform/numbering.ts';
import { piecesOf } from '../../platform/file-pieces.ts';
import type { Audit } from './audit.ts';
import type { Bundle } from './chain.ts';
import { votesTable } from './votes-file.ts';

export const rulingsFileSchema = z.object({ rulings: z.array(rulingSchema) });

export async function rulingsIn(bundle: Bundle): Promise<Ruling[]> {
  return (await bundle.json('rulings.json', rulingsFileSchema)).rulings;
}

/** A ballot as other rulings leave it. They never change why it was not its voter's first. */
export function ruledAgain(ballot: PublishedBallot, book: RulingBook): PublishedBallot {
  const { reason, ballotId, fightId } = ballot;
  const isFirst = reason === null || reason === 'excluded' || reason === 'void';
  const ruled = isFirst ? book.reasonAgainst(ballotId, fightId) : reason;
  const networkKey = book.networkKeyOf(ballot);
  const isSame = ruled === reason && networkKey === ballot.networkKey;
  return isSame ? ballot : { ...ballot, reason: ruled, networkKey };
}

const standing = (reason: string | null) => (reason ? `not counted (${reason})` : 'counted');

/** A season draws its sides at each showing. A duel's are fixed by its commitment. */
function fits(ballot: PublishedBallot, pairing: Pairing, eitherWayRound: boolean): boolean {
  const { a, b } = ballot.competitors;
  const shown = asShown(pairing.competitors, eitherWayRound && a !== pairing.competitors.a);
  return a === shown.a && b === shown.b && ballot.promptId === pairing.promptId;
}

/**
 * Hands over a bundle's ballots in order, each with the `reason` that the counting rules and the bundle's
 * rulings give it afresh. Gaps, wrong names and wrong verdicts go to the audit on the way.
 */
export async function recountBallots(
  bundle: Bundle,
  pairings: ReadonlyMap<string, Pairing>,
  audit: Audit,
  take: (ballot: PublishedBallot) => void,
  cameLate: (ballot: PublishedBallot) => boolean = () => false,
): Promise<void> {
  const { kind, subject } = bundle.manifest;
  const book = new RulingBook(await rulingsIn(bundle));
  const rule = new FirstBallotRule(new Numbering());
  const ballotIds = new Numbering();
  const file = piecesOf(bundle.pathOf('votes.csv'));
  const fault = (message: string) => audit.fault('ballot', bundle.label, message);
  let last = 0;

  for await (const page of votesTable('votes.csv').pages(file)) {
    for (const ballot of page) {
      const { position, fightId, ballotId, voterKey, competitors } = ballot;
      if (position !== last + 1) {
        fault(
          `ballot ${position} stands where ballot ${last + 1} should: one was dropped or moved`,
        );
      }
      last = position;
      audit.ballots++;
      if (!ballotIds.isNew(ballotId))
        fault(`ballot ${position} has the id of an earlier one: it was copied`);

      const pairing = pairings.get(fightId);
      if (!pairing || ballot.contestId !== subject) {
        fault(`ballot ${position} is for ${fightId} of ${ballot.contestId}, not for a fight here`);
        continue;
      }
      if (!fits(ballot, pairing, kind === 'season')) {
        const named = `${competitors.a} v ${competitors.b} on ${ballot.promptId}`;
        const meant = `${pairing.competitors.a} v ${pairing.competitors.b} on ${pairing.promptId}`;
        fault(`ballot ${position} names ${named}, but fight ${fightId} is ${meant}`);
      }

      if ((voterKey === null) !== (ballot.browserKey === null)) {
        fault(`ballot ${position} has only one of its two keys`);
      }
      if (ballot.networkKey !== book.networkKeyOf(ballot)) {
        fault(`ballot ${position} has a network key that the vouches do not give`);
      }
      // A bundle ends at the close, so only a lock or a block can leave a ballot without a key.
      const unkeyed = cameLate(ballot) ? 'locked' : voterKey === null ? 'blocked' : null;
      const reason =
        unkeyed ?? rule.judge(fightId, voterKey) ?? book.reasonAgainst(ballotId, fightId);
      if (reason !== ballot.reason) {
        const [marked, meant] = [standing(ballot.reason), standing(reason)];
        fault(
          `ballot ${position} is marked ${marked}, but by the rules and rulings it is ${meant}`,
        );
      }
      ballot.reason = reason;
      const receipt = audit.receipts.size > 0 && audit.receipts.get(ballotId);
      if (receipt) receipt.ballot = ballot;
      take(ballot);
    }
  }
}
