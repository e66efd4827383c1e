export const BALLOT_RULINGS = ['exclude', 'restore', 'dismiss'] as const;
export const FIGHT_RULINGS = ['void', 'reinstate'] as const;
export type RulingKind = (typeof BALLOT_RULINGS | typeof FIGHT_RULINGS)[number];

/** A moderator's decision. It names ballots and never tags, so all of it can be published. */
export interface Ruling {
  /** Gapless from 1 across the arena. Rulings apply in this order. */
  number: number;
  /** The edition or the season. */
  contestId: string;
  kind: RulingKind;
  /** For `void` and `reinstate`. */
  fightId: string | null;
  ballotIds: string[];
  author: string;
  reason: string;
  madeAt: string;
}

/** Why a ballot that was its voter's first does not count after all. */
type RuledReason = 'excluded' | 'void';

/** What stands after some rulings. Excluding a ballot never promotes its voter's next one. */
export class RulingBook {
  private readonly excluded = new Set<string>();
  private readonly voided = new Set<string | null>();

  constructor(rulings: Iterable<Ruling> = []) {
    for (const ruling of rulings) this.apply(ruling);
  }

  apply({ kind, fightId, ballotIds }: Ruling): void {
    if (kind === 'exclude') for (const id of ballotIds) this.excluded.add(id);
    if (kind === 'restore') for (const id of ballotIds) this.excluded.delete(id);
    if (kind === 'void') this.voided.add(fightId);
    if (kind === 'reinstate') this.voided.delete(fightId);
  }

  isVoid(fightId: string): boolean {
    return this.voided.size > 0 && this.voided.has(fightId);
  }

  reasonAgainst(ballotId: string, fightId: string): RuledReason | null {
    if (this.isVoid(fightId)) return 'void';
    return this.excluded.size > 0 && this.excluded.has(ballotId) ? 'excluded' : null;
  }
}
