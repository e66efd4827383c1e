import type { Socket as TcpSocket } from 'node:net';
import type { Duplex } from 'node:stream';
import { WebSocketServer, type ServerOptions } from 'ws';
import { SECOND } from '../../../shared/platform/time.ts';
import { tooMany } from '../rate-limit.ts';
import type { Frame } from './frame.ts';
import { heldBytes, tcpUnder, type EngineSocket } from './internals.ts';

export const TRANSPORT_LIMITS = {
  windowMs: 10 * SECOND,
  /** The most requests in a window. Further ones are refused. */
  requests: 200,
  /** The most packets in a window, of any kind and to any namespace. One more ends the connection. */
  packets: 2000,
  /** With more than this unsent, a reader is skipped until it has caught up. */
  stalledBytes: 32 * 1024,
  stalledMs: 30 * SECOND,
  unsentBytes: 1024 * 1024,
};

export type DropReason = 'flood' | 'stalled-reader';

/** Makes one write of all that is sent in this turn, since a write costs far more than its bytes do. */
function gatherWrites(socket: Duplex): void {
  socket.cork();
  setImmediate(() => socket.uncork());
}

/** Takes one message per socket per turn of the event loop, so a flood waits behind everyone. */
export class FairWebSocketServer extends WebSocketServer {
  constructor(options: ServerOptions) {
    super({ ...options, allowSynchronousEvents: false });
  }

  /** The answer to the upgrade and engine.io's first packet go out together. */
  override handleUpgrade(...parameters: Parameters<WebSocketServer['handleUpgrade']>): void {
    gatherWrites(parameters[1]);
    super.handleUpgrade(...parameters);
  }
}

/** One client's transport, whichever namespaces it has joined: what goes out, and its limits. */
export class Transport {
  private tcp: TcpSocket | undefined;
  private stalledSince: number | undefined;
  private windowEnd = 0;
  private packets = 0;
  private requests = 0;

  constructor(
    private readonly engine: EngineSocket,
    private readonly onDrop: (reason: DropReason) => void,
  ) {
    this.tcp = tcpUnder(engine);
    if (!this.tcp) engine.once('upgrade', () => (this.tcp = tcpUnder(engine)));
    engine.on('packet', () => this.countPacket());
  }

  get stalled(): boolean {
    return this.unsentBytes > TRANSPORT_LIMITS.stalledBytes;
  }

  write(frame: Frame): void {
    // Whatever engine.io still holds must go first, and polling has no socket to write to.
    if (this.tcp?.writable && heldBytes(this.engine) === 0) {
      for (const chunk of frame.chunks) this.tcp.write(chunk);
    } else for (const packet of frame.packets) this.engine.write(packet);
  }

  /** Counts a request, and refuses it past the limit. */
  admit(): void {
    if (++this.requests <= TRANSPORT_LIMITS.requests) return;
    const waitMs = Math.max(1, Math.ceil(this.windowEnd - performance.now()));
    throw tooMany('requests on this connection', waitMs);
  }

  /** A dropped client reconnects by itself, and starts again from a snapshot. */
  dropIfStuck(now: number): void {
    this.stalledSince = this.stalled ? (this.stalledSince ?? now) : undefined;
    if (this.stalledSince === undefined) return;
    const overdue = now - this.stalledSince > TRANSPORT_LIMITS.stalledMs;
    if (overdue || this.unsentBytes > TRANSPORT_LIMITS.unsentBytes) this.drop('stalled-reader');
  }

  /** Closes with no handshake, for which ws would keep the unsent bytes for half a minute. */
  cut(): void {
    this.tcp?.destroy();
    this.engine.close(true);
  }

  private get unsentBytes(): number {
    return heldBytes(this.engine) + (this.tcp?.writableLength ?? 0);
  }

  private countPacket(): void {
    const now = performance.now();
    // The first packet asks to join, and its answer goes out together with the snapshot.
    if (this.windowEnd === 0 && this.tcp) gatherWrites(this.tcp);
    if (now >= this.windowEnd) {
      this.windowEnd = now + TRANSPORT_LIMITS.windowMs;
      this.packets = this.requests = 0;
    }
    if (++this.packets > TRANSPORT_LIMITS.packets) this.drop('flood');
  }

  private drop(reason: DropReason): void {
    this.cut();
    this.onDrop(reason);
  }
}
