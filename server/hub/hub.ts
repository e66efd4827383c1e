import type { Server as HttpServer } from 'node:http';
import { createAdapter } from '@socket.io/redis-adapter';
import { Server, type Namespace, type Socket } from 'socket.io';
import type { z } from 'zod';
import { Refusal, type ErrorBody } from '../../shared/protocol/errors.ts';
import type { Notices, Requests } from '../../shared/protocol/events.ts';
import { validate } from '../../shared/protocol/validate.ts';
import { SECOND } from '../../shared/time.ts';
import type { Platform } from '../platform/platform.ts';
import { asRefusal } from '../platform/refusals.ts';
import type { Identify } from '../platform/visitor.ts';
import { Connection } from './connection.ts';
import { FanOut } from './fan-out.ts';
import { Frame } from './frame.ts';
import { FairWebSocketServer, Line, type DropReason, type EngineSocket } from './line.ts';

export const MAX_FRAME_BYTES = 64 * 1024;

type Handler = (payload: unknown, connection: Connection) => object | Promise<object>;

/** The sockets of one process. Each hub learns of changes by itself and tells its own crowd. */
export class Hub {
  private readonly server: Server;
  private readonly fanOut: FanOut;
  private readonly lines = new Map<EngineSocket, Line>();
  private readonly handlers = new Map<string, Handler>();
  private readonly greeters: ((connection: Connection) => void)[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly identify: Identify,
  ) {
    const { redis, log } = platform;
    this.fanOut = new FanOut(log);
    this.server = new Server({
      serveClient: false,
      maxHttpBufferSize: MAX_FRAME_BYTES,
      wsEngine: FairWebSocketServer,
      // Widgets connect from any site, and from opaque origins. No credentials are allowed.
      cors: { origin: '*' },
      ...(redis && { adapter: createAdapter(redis.publisher, redis.subscriber) }),
    });
    this.server.on('connection', (socket) => this.accept(socket));
  }

  get viewers(): number {
    return this.fanOut.connections.size;
  }

  attach(httpServer: HttpServer): void {
    this.server.attach(httpServer);
    const countDrop = (reason: DropReason) =>
      this.platform.activity.note('socket', reason, 'dropped', performance.now());
    this.server.engine.on('connection', (engine: EngineSocket) => {
      this.lines.set(engine, new Line(engine, countDrop));
      engine.on('close', () => this.lines.delete(engine));
    });
    const patrol = setInterval(() => this.patrol(), SECOND);
    this.platform.lifetime.onEnd(async () => {
      clearInterval(patrol);
      const closed = this.server.close();
      httpServer.closeAllConnections();
      await closed;
    });
  }

  /** A namespace apart from the crowd's. Its rooms reach across hubs, through Redis. */
  namespace(name: string): Namespace {
    return this.server.of(name);
  }

  onConnect(greeter: (connection: Connection) => void): void {
    this.greeters.push(greeter);
  }

  handle<Name extends keyof Requests>(
    name: Name,
    schema: z.ZodType<Requests[Name]['request']>,
    handler: (
      request: Requests[Name]['request'],
      connection: Connection,
    ) => Requests[Name]['answer'] | Promise<Requests[Name]['answer']>,
  ): void {
    this.handlers.set(name, (payload, connection) =>
      handler(validate(schema, payload), connection),
    );
  }

  /** To everyone on this hub, or to those in a room. Payloads are JSON. */
  broadcast<Name extends keyof Notices>(name: Name, payload: Notices[Name], room?: string): void {
    const members = room === undefined ? undefined : this.server.sockets.adapter.rooms.get(room);
    if (room !== undefined && !members) return;
    const frame = Frame.of(name, payload);
    void this.fanOut.post(name, (connection) =>
      !members || members.has(connection.socket.id) ? frame : undefined,
    );
  }

  /** To each connection its own payload, or nothing. One object is encoded once, for all. */
  sendEach<Name extends keyof Notices>(
    name: Name,
    payloadFor: (connection: Connection) => Notices[Name] | undefined,
  ): Promise<void> {
    const frames = new Map<Notices[Name], Frame>();
    return this.fanOut.post(name, (connection) => {
      const payload = payloadFor(connection);
      if (payload === undefined) return undefined;
      if (!frames.has(payload)) frames.set(payload, Frame.of(name, payload));
      return frames.get(payload);
    });
  }

  /** Drops the readers that stay stalled, and brings those that have recovered up to date. */
  private patrol(): void {
    const now = this.platform.clock.now();
    for (const line of this.lines.values()) line.dropIfStuck(now);
    void this.fanOut.sweep();
  }

  private accept(socket: Socket): void {
    const line = this.lines.get(socket.conn);
    if (!line) return;
    const { connections, latest } = this.fanOut;
    const visitor = this.identify(socket.request);
    const connection = new Connection(socket, visitor, this.platform.clock.now(), line, latest);
    connections.add(connection);
    socket.on('disconnect', () => {
      connections.delete(connection);
      connection.leave();
    });
    socket.onAny(
      (name: unknown, ...input: unknown[]) => void this.answer(connection, line, name, input),
    );
    for (const greeter of this.greeters) greeter(connection);
  }

  private async answer(connection: Connection, line: Line, name: unknown, input: unknown[]) {
    const last = input.at(-1);
    const acknowledge = typeof last === 'function' ? (last as (answer: object) => void) : undefined;
    const { activity, lifetime, log } = this.platform;
    const event = typeof name === 'string' && this.handlers.has(name) ? name : 'unknown';
    const began = activity.begin();
    let answer: object | undefined;
    let error: ErrorBody | undefined;
    try {
      line.admit();
      if (lifetime.signal.aborted) {
        throw new Refusal('unavailable', 'This hub is restarting. Try again.');
      }
      const handler = this.handlers.get(event);
      if (!handler) throw new Refusal('not-found', 'The hub knows no such event.');
      answer = await handler(input[0], connection);
    } catch (reason) {
      error = asRefusal(reason, log).body;
    }
    // An answer must not overtake older news, which would then seem to undo it.
    connection.catchUp();
    if (acknowledge) acknowledge(error ? { ok: false, error } : { ok: true, ...answer });
    else if (error) connection.send('refused', { error });
    activity.end('socket', event, error?.code ?? 'ok', began);
  }
}
