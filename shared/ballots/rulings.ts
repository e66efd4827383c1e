import { networkOf, vouchedKey } from './networks.ts';

export const BALLOT_RULINGS = ['exclude', 'restore', 'dismiss'] as const;
export const FIGHT_RULINGS = ['void', 'reinstate'] as const;
export const NETWORK_RULINGS = ['vouch', 'unvouch'] as const;
export const RULING_KINDS = [...BALLOT_RULINGS, ...FIGHT_RULINGS, ...NETWORK_RULINGS] as const;
type RulingKind = (typeof RULING_KINDS)[number];

/** A moderator's decision. It names only what the ballots publish, so all of it is public. */
export interface Ruling {
  /** Gapless from 1 across the arena. Rulings apply in this order. */
  number: number;
  /** The edition or the season. */
  contestId: string;
  kind: RulingKind;
  /** For `void` and `reinstate`. */
  fightId: string | null;
  ballotIds: string[];
  /** For `vouch` and `unvouch`, which cover that network's earlier and later ballots. */
  networkKey?: string;
  author: string;
  reason: string;
  madeAt: string;
}

/** Why a ballot that was its voter's first does not count after all. */
type RuledReason = 'excluded' | 'void';

/** What stands after some rulings. Excluding a ballot never promotes its voter's next one. */
export class RulingBook {
  /** Ballot ids, whether or not their fights are void. */
  readonly excluded = new Set<string>();
  /** Network keys. */
  readonly vouched = new Set<string>();
  private readonly voided = new Set<string | null>();

  constructor(rulings: Iterable<Ruling> = []) {
    for (const ruling of rulings) this.apply(ruling);
  }

  apply({ kind, fightId, ballotIds, networkKey = '' }: Ruling): void {
    if (kind === 'exclude') for (const id of ballotIds) this.excluded.add(id);
    if (kind === 'restore') for (const id of ballotIds) this.excluded.delete(id);
    if (kind === 'void') this.voided.add(fightId);
    if (kind === 'reinstate') this.voided.delete(fightId);
    if (kind === 'vouch') this.vouched.add(networkKey);
    if (kind === 'unvouch') this.vouched.delete(networkKey);
  }

  isVoid(fightId: string): boolean {
    return this.voided.size > 0 && this.voided.has(fightId);
  }

  /** The network key to publish, from the stored one or from one published under other rulings. */
  networkKeyOf(ballot: Record<'networkKey' | 'voterKey', string | null>): string | null {
    const network = ballot.networkKey && networkOf(ballot.networkKey);
    const isVouchedFor = network && this.vouched.size > 0 && this.vouched.has(network);
    return isVouchedFor ? vouchedKey(network, ballot.voterKey) : network;
  }

  reasonAgainst(ballotId: string, fightId: string): RuledReason | null {
    if (this.isVoid(fightId)) return 'void';
    return this.excluded.size > 0 && this.excluded.has(ballotId) ? 'excluded' : null;
  }
}
