import { changesBetween, type RatingChange } from '../../../shared/duels/leaderboard/changes.ts';
import type { Leaderboard } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Room } from '../../audience/room.ts';
import type { Feed } from '../../platform/feed.ts';
import type { Connection } from '../../platform/hub/connection.ts';
import type { Platform } from '../../platform/platform.ts';

const bitsOf = (payload: unknown) => 8 * Buffer.byteLength(JSON.stringify(payload));

/** Sends the standings as they change: whole, or to a viewer that asked, only the rows that moved. */
export class RatingsSender {
  private readonly given = new WeakMap<Connection, Leaderboard>();
  private sent: Leaderboard;
  private restUntil = 0;

  constructor(
    private readonly platform: Platform,
    private readonly viewers: Room,
    private readonly leaderboard: Feed<Leaderboard>,
  ) {
    this.sent = leaderboard.value;
  }

  /** Notes that this viewer is being given the present standings in some other way. */
  noteGiven(viewer: Connection): void {
    // Older standings that are still queued would otherwise be noted after these, and sent before.
    viewer.catchUp();
    this.given.set(viewer, this.leaderboard.value);
  }

  /** Whole tables for a large crowd go out less often, and leave the link to picks. */
  async send(): Promise<void> {
    const [latest, began] = [this.leaderboard.value, performance.now()];
    if (latest === this.sent || began < this.restUntil) return;
    this.sent = latest;
    const wholeBits = bitsOf(latest);
    const byEarlier = new Map<Leaderboard, { changes: RatingChange[] | undefined; bits: number }>();
    let bits = 0;

    // Each is asked when the viewer's turn comes, so one that has missed sendings misses no row.
    const changesFor = (viewer: Connection) => {
      const earlier = this.given.get(viewer);
      if (!earlier || viewer.socket.handshake.auth.ratingChanges !== true) return undefined;
      let found = byEarlier.get(earlier);
      if (!found) {
        const changes = changesBetween(earlier, latest);
        byEarlier.set(earlier, (found = { changes, bits: bitsOf(changes ?? []) }));
      }
      if (!found.changes) return undefined;
      this.given.set(viewer, latest);
      bits += found.bits;
      return found.changes.length > 0 ? found.changes : undefined;
    };
    const wholeFor = (viewer: Connection) => {
      if (this.given.get(viewer) === latest) return undefined;
      this.given.set(viewer, latest);
      bits += wholeBits;
      return latest;
    };
    await Promise.all([
      this.viewers.sendEach('rating-changes', changesFor),
      this.viewers.sendEach('ratings', wholeFor),
    ]);
    this.restUntil = began + bits / (this.platform.settings.RATINGS_MBIT_PER_SECOND * 1000);
  }
}
