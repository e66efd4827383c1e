import { Refusal } from '../../shared/protocol/errors.ts';
import { SECOND } from '../../shared/time.ts';
import { isUniqueViolation } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { asRefusal } from '../platform/refusals.ts';
import { storeBatch, type Cast, type Verdict } from './batch.ts';
import type { Contest } from './tables.ts';

const MAX_BATCH = 2000;
const MAX_WAITING = 50_000;

interface Waiting {
  cast: Cast;
  resolve: (verdict: Verdict) => void;
  reject: (refusal: Refusal) => void;
}

/** One write per contest is in flight. Picks that arrive meanwhile share the next commit. */
export class BallotBox {
  private readonly queues = new Map<string, Waiting[]>();
  private waiting = 0;

  constructor(
    private readonly platform: Platform,
    private readonly kind: Contest['kind'],
  ) {}

  /** Resolves only after the ballot has committed. */
  cast(contestId: string, cast: Cast): Promise<Verdict> {
    return new Promise((resolve, reject) => {
      if (this.waiting >= MAX_WAITING) {
        throw new Refusal('unavailable', 'Too many picks are waiting. Try again.', 2 * SECOND);
      }
      this.waiting++;
      const pick = { cast, resolve, reject };
      const queue = this.queues.get(contestId);
      if (queue) queue.push(pick);
      else void this.drain(contestId, [pick]);
    });
  }

  private async drain(contestId: string, queue: Waiting[]): Promise<void> {
    this.queues.set(contestId, queue);
    while (queue.length > 0) {
      const batch = queue.splice(0, MAX_BATCH);
      try {
        const outcomes = await this.commit(contestId, batch);
        outcomes.forEach((outcome, index) => {
          if (outcome instanceof Refusal) batch[index]?.reject(outcome);
          else batch[index]?.resolve(outcome);
        });
        this.platform.changes.announce('ballots');
      } catch (error) {
        const refusal = asRefusal(error, this.platform.log);
        for (const { reject } of batch) reject(refusal);
      }
      this.waiting -= batch.length;
    }
    this.queues.delete(contestId);
  }

  private commit(contestId: string, batch: Waiting[]): Promise<(Verdict | Refusal)[]> {
    const casts = batch.map(({ cast }) => cast);
    const attempt = () =>
      this.platform.database
        .transaction()
        .execute((transaction) =>
          storeBatch(transaction, { kind: this.kind, id: contestId }, casts),
        );
    // One pick id can race itself under two contests' locks. The second try sees the winner.
    return attempt().catch((error: unknown) => {
      if (isUniqueViolation(error)) return attempt();
      throw error;
    });
  }
}
