import type { Socket } from 'socket.io';
import type { Notices } from '../../shared/protocol/events.ts';
import type { Visitor } from '../platform/visitor.ts';
import { Frame } from './frame.ts';
import type { Line } from './line.ts';

/** A link in the chain of what a hub has said. It is freed once every viewer is past it. */
export interface Post {
  frameFor(connection: Connection): Frame | undefined;
  next?: Post;
}

/** One viewer's socket. Features keep their own state about it in a WeakMap. */
export class Connection {
  constructor(
    readonly socket: Socket,
    readonly visitor: Visitor,
    readonly connectedAt: number,
    private readonly line: Line,
    private lastHeard: Post,
  ) {}

  send<Name extends keyof Notices>(name: Name, payload: Notices[Name]): void {
    this.catchUp();
    this.line.write(Frame.of(name, payload));
  }

  /** Sends all that this viewer is owed, in order and in one write, unless it has stalled. */
  catchUp(): void {
    if (!this.lastHeard.next || this.line.stalled) return;
    let owed: Frame | undefined;
    while (this.lastHeard.next) {
      this.lastHeard = this.lastHeard.next;
      const frame = this.lastHeard.frameFor(this);
      if (frame) owed = owed?.followedBy(frame) ?? frame;
    }
    if (owed) this.line.write(owed);
  }

  /** Lets go of the chain, which a feature that keeps this object would otherwise keep growing. */
  leave(): void {
    this.lastHeard = { frameFor: () => undefined };
  }
}
