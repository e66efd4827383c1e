import type { Logger } from 'pino';
import { Room } from '../audience/room.ts';
import type { Connection } from '../platform/hub/connection.ts';

/** A client gets the daily duel unless its handshake says `duel: false`, as a show's pages do. */
export const wantsDuel = ({ socket }: Connection) => socket.handshake.auth.duel !== false;

/** The connections on this hub that get the daily duel's events, and count as watching it. */
export class Viewers extends Room {
  /** Brings up to date a connection that joins after its snapshot. */
  onLateJoin?: (connection: Connection) => void;
  private readonly takingPart = new WeakSet<Connection>();

  constructor(log: Logger) {
    super(log, { latestOnly: ['tick', 'ratings', 'rating-changes'] });
  }

  /** A connection that picks, resumes or reacts is a viewer from then on, whatever else it does. */
  keep(connection: Connection): void {
    this.takingPart.add(connection);
    if (this.members.has(connection)) return;
    this.join(connection);
    this.onLateJoin?.(connection);
  }

  /** A connection that came for another contest stops being a viewer, unless it has taken part. */
  release(connection: Connection): void {
    if (!this.takingPart.has(connection)) this.leave(connection);
  }
}
