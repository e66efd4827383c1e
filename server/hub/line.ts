// The only file that reads private fields of engine.io and ws. test/hub fails if they move.
import type { Socket as TcpSocket } from 'node:net';
import type { Socket } from 'socket.io';
import { WebSocket, WebSocketServer, type ServerOptions } from 'ws';
import { SECOND } from '../../shared/time.ts';
import { tooMany } from '../platform/rate-limit.ts';
import type { Frame } from './frame.ts';

export const LINE_LIMITS = {
  windowMs: 10 * SECOND,
  /** In a window. Further requests are refused. */
  requests: 200,
  /** In a window, of any kind and to any namespace. One more ends the connection. */
  packets: 2000,
  /** With more than this unsent, a reader is skipped until it has caught up. */
  stalledBytes: 32 * 1024,
  stalledMs: 30 * SECOND,
  unsentBytes: 1024 * 1024,
};

export type EngineSocket = Socket['conn'];
export type DropReason = 'flood' | 'stalled-reader';

interface Internals {
  writeBuffer: { data?: string | Buffer }[];
  transport: { socket?: WebSocket & { _socket: TcpSocket } };
}

/** Takes one message per socket per turn of the event loop, so a flood waits behind everyone. */
export class FairWebSocketServer extends WebSocketServer {
  constructor(options: ServerOptions) {
    super({ ...options, allowSynchronousEvents: false });
  }
}

/** One client's transport, whichever namespaces it has joined: what goes out, and its limits. */
export class Line {
  private readonly internals: Internals;
  private webSocket: Internals['transport']['socket'];
  private tcp: TcpSocket | undefined;
  private stalledSince: number | undefined;
  private windowEnd = 0;
  private packets = 0;
  private requests = 0;

  constructor(
    private readonly engine: EngineSocket,
    private readonly onDrop: (reason: DropReason) => void,
  ) {
    this.internals = engine as unknown as Internals;
    this.findWebSocket();
    if (!this.webSocket) engine.once('upgrade', () => this.findWebSocket());
    engine.on('packet', () => this.countPacket());
  }

  get stalled(): boolean {
    return this.unsentBytes > LINE_LIMITS.stalledBytes;
  }

  write(frame: Frame): void {
    // Whatever engine.io still holds must go first, and polling has no socket to write to.
    if (this.webSocket?.readyState !== WebSocket.OPEN || this.internals.writeBuffer.length > 0) {
      for (const packet of frame.packets) this.engine.write(packet);
    } else {
      this.tcp?.write(frame.bytes);
    }
  }

  /** Counts a request, and refuses it past the limit. */
  admit(): void {
    if (++this.requests <= LINE_LIMITS.requests) return;
    const waitMs = Math.max(1, Math.ceil(this.windowEnd - performance.now()));
    throw tooMany('requests on this connection', waitMs);
  }

  /** A dropped client reconnects by itself, and starts again from a snapshot. */
  dropIfStuck(now: number): void {
    this.stalledSince = this.stalled ? (this.stalledSince ?? now) : undefined;
    if (this.stalledSince === undefined) return;
    const overdue = now - this.stalledSince > LINE_LIMITS.stalledMs;
    if (overdue || this.unsentBytes > LINE_LIMITS.unsentBytes) this.drop('stalled-reader');
  }

  private get unsentBytes(): number {
    let bytes = this.tcp?.writableLength ?? 0;
    for (const { data } of this.internals.writeBuffer) bytes += data?.length ?? 0;
    return bytes;
  }

  private findWebSocket(): void {
    this.webSocket = this.internals.transport.socket;
    this.tcp = this.webSocket?._socket;
  }

  private countPacket(): void {
    const now = performance.now();
    if (now >= this.windowEnd) {
      this.windowEnd = now + LINE_LIMITS.windowMs;
      this.packets = this.requests = 0;
    }
    if (++this.packets > LINE_LIMITS.packets) this.drop('flood');
  }

  /** With no closing handshake, which would keep the unsent bytes for half a minute more. */
  private drop(reason: DropReason): void {
    this.webSocket?.terminate();
    this.engine.close(true);
    this.onDrop(reason);
  }
}
