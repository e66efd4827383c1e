import type { Socket } from 'socket.io';
import type { Notices } from '../../shared/protocol/events.ts';
import { SECOND } from '../../shared/time.ts';
import { tooMany } from '../platform/rate-limit.ts';
import type { Visitor } from '../platform/visitor.ts';

const REQUESTS_PER_WINDOW = 200;
const WINDOW_MS = 10 * SECOND;

/** One viewer's socket. Features keep their own state about it in a WeakMap. */
export class Connection {
  private windowEnd = 0;
  private requests = 0;

  constructor(
    readonly socket: Socket,
    readonly visitor: Visitor,
    readonly connectedAt: number,
  ) {}

  send<Name extends keyof Notices>(name: Name, payload: Notices[Name]): void {
    this.socket.emit(name, payload);
  }

  /** Counts a request of any kind, and refuses it past the limit. */
  admit(): void {
    const now = performance.now();
    if (now >= this.windowEnd) {
      this.windowEnd = now + WINDOW_MS;
      this.requests = 0;
    }
    if (++this.requests > REQUESTS_PER_WINDOW) {
      throw tooMany('requests on this connection', Math.ceil(this.windowEnd - now));
    }
  }
}
