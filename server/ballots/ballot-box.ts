// The ballot box queues a pick, `batcher.ts` gathers the queue, and `batch.ts` commits it.
import { Refusal } from '../../shared/platform/errors.ts';
import type { Platform } from '../platform/platform.ts';
import { commitBatch, type Cast, type Stored } from './batch.ts';
import { Batcher } from './batcher.ts';
import type { ContestKind } from './contest.ts';
import { recallBallots, type Recalled } from './recall.ts';

/** Every other query waits for a batch on the embedded database, so batches are kept short there. */
const MAX_BATCH = { server: 2000, embedded: 1000 };

/** One write per contest is in flight. Picks that arrive meanwhile share the next commit. */
export class BallotBox {
  private readonly batcher: Batcher<Cast, Stored>;
  private readonly recalls: Batcher<string, Recalled | null>;

  constructor(
    private readonly platform: Platform,
    kind: ContestKind,
  ) {
    const most = MAX_BATCH[platform.settings.DATABASE_URL ? 'server' : 'embedded'];
    this.batcher = new Batcher(platform.log, most, async (casts, id) => {
      const outcomes = await commitBatch(platform, { kind, id }, casts);
      const { tallies } = kind;
      if (!tallies) return outcomes;
      // Weighing takes queries of its own, which the next batch need not wait for.
      return async () => {
        const fightIds = casts.map(({ fightId }) => fightId);
        const found = await tallies(platform.database, [...new Set(fightIds)]);
        return outcomes.map((outcome, at) => {
          const picks = found.get(fightIds[at] ?? '');
          return outcome instanceof Refusal || !picks ? outcome : { ...outcome, picks };
        });
      };
    });
    this.recalls = new Batcher(platform.log, most, (pickHashes) =>
      recallBallots(platform.database, kind, pickHashes),
    );
  }

  /** Resolves only after the ballot has committed. */
  cast(contestId: string, cast: Cast): Promise<Stored> {
    return this.platform.turns.giveWayTo(this.batcher.add(cast, contestId));
  }

  /** The ballot that is stored under this pick's hash, if there is one. */
  recall(pickHash: string): Promise<Recalled | null> {
    return this.recalls.add(pickHash);
  }
}
