import type { UncountedReason } from '../../shared/ballots/counting.ts';
import { readReceipt, writeReceipt } from '../../shared/ballots/receipt.ts';
import { sha256Hex } from '../../shared/digest.ts';
import type { BySide, Side } from '../../shared/editions/sides.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { PickAnswer, PickRequest } from '../../shared/protocol/picks.ts';
import type { FightDirectory } from '../editions/fight-directory.ts';
import type { ReadyFight } from '../editions/fight-store.ts';
import { resultView } from '../editions/views.ts';
import type { Platform } from '../platform/platform.ts';
import { RateLimit } from '../platform/rate-limit.ts';
import type { Visitor } from '../platform/visitor.ts';
import type { VoterKeys } from '../voters/voter-keys.ts';
import { BallotBox } from './ballot-box.ts';
import { ballotsByPickHash, NO_PICKS, talliesOf } from './store.ts';

export interface Picker {
  visitor: Visitor;
  via: 'socket' | 'http';
  idleSince: number;
}

interface Standing {
  choice: Side;
  receipt: string;
  reason: UncountedReason | null;
  picks: BySide<number>;
}

function answerFor(fight: ReadyFight, { choice, receipt, reason, picks }: Standing): PickAnswer {
  return {
    fightId: fight.id,
    choice,
    counted: reason === null,
    ...(reason && { reason }),
    receipt,
    result: resultView(fight, picks),
  };
}

/** The only two ways to a live fight's result: make a pick, or show the receipt for one. */
export class PickService {
  private readonly box: BallotBox;
  private readonly pickLimit: RateLimit;
  private readonly resumeLimit: RateLimit;

  constructor(
    private readonly platform: Platform,
    private readonly fights: FightDirectory,
    private readonly voterKeys: VoterKeys,
  ) {
    this.box = new BallotBox(platform, 'edition');
    this.pickLimit = new RateLimit('picks', platform.settings.PICKS_PER_MINUTE);
    this.resumeLimit = new RateLimit('receipts', platform.settings.PICKS_PER_MINUTE);
  }

  async pick(request: PickRequest, { visitor, via, idleSince }: Picker): Promise<PickAnswer> {
    const { fightId, choice, pickId } = request;
    const castAt = this.platform.clock.now();
    await this.pickLimit.spend(visitor);
    const fight = await this.fights.find(fightId);
    if (!fight) throw new Refusal('unknown-fight', 'There is no such fight.');

    const closed = fight.editionStatus === 'closed';
    const receipt = writeReceipt({ ...request, commitment: fight.commitment });
    const verdict = await this.box.cast(fight.editionId, {
      ballotId: sha256Hex(receipt),
      pickHash: sha256Hex(pickId),
      fightId,
      choice,
      flipped: false,
      voter: closed ? null : await this.voterKeys.forEdition(visitor, fight.editionId),
      castAt,
      via,
      idleSince,
    });
    return answerFor(fight, { ...verdict, choice, receipt });
  }

  async resume(receipts: string[], visitor: Visitor): Promise<PickAnswer[]> {
    const { database } = this.platform;
    await this.resumeLimit.spend(visitor);
    const claims = receipts.flatMap((text) => readReceipt(text) ?? []);
    const pickHashes = claims.map(({ pickId }) => sha256Hex(pickId));
    const ballots = await ballotsByPickHash(database, pickHashes);
    const proven = claims.flatMap((claim) => {
      const receipt = writeReceipt(claim);
      const ballotId = sha256Hex(receipt);
      const ballot = ballots.find((stored) => stored.ballotId === ballotId);
      return ballot ? { ...claim, receipt, reason: ballot.reason } : [];
    });

    const fightIds = proven.map(({ fightId }) => fightId);
    const tallies = await talliesOf(database, fightIds);
    const answers: PickAnswer[] = [];
    for (const pick of proven) {
      const fight = await this.fights.find(pick.fightId);
      const picks = tallies.get(pick.fightId) ?? NO_PICKS;
      if (fight) answers.push(answerFor(fight, { ...pick, picks }));
    }
    return answers;
  }
}
