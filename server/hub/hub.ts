import type { Server as HttpServer } from 'node:http';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { createAdapter } from '@socket.io/redis-adapter';
import { Server, type Namespace, type Socket } from 'socket.io';
import type { z } from 'zod';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Notices, Requests } from '../../shared/protocol/events.ts';
import { validate } from '../../shared/protocol/validate.ts';
import type { Platform } from '../platform/platform.ts';
import { asRefusal } from '../platform/refusals.ts';
import type { Identify } from '../platform/visitor.ts';
import { Connection } from './connection.ts';

export const MAX_FRAME_BYTES = 64 * 1024;
/** Sends between turns of the event loop, so that a large crowd does not hold up picks. */
const SLICE = 100;

type Handler = (payload: unknown, connection: Connection) => object | Promise<object>;

/** The sockets of one process. Each hub learns of changes by itself and tells its own crowd. */
export class Hub {
  private readonly server: Server;
  private readonly connections = new Set<Connection>();
  private readonly handlers = new Map<string, Handler>();
  private readonly greeters: ((connection: Connection) => void)[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly identify: Identify,
  ) {
    const { redis } = platform;
    this.server = new Server({
      serveClient: false,
      maxHttpBufferSize: MAX_FRAME_BYTES,
      ...(redis && { adapter: createAdapter(redis.publisher, redis.subscriber) }),
    });
    this.server.on('connection', (socket) => this.accept(socket));
  }

  get viewers(): number {
    return this.connections.size;
  }

  attach(httpServer: HttpServer): void {
    this.server.attach(httpServer);
    this.platform.lifetime.onEnd(async () => {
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

  /** To everyone on this hub, or to those in a room. */
  broadcast<Name extends keyof Notices>(name: Name, payload: Notices[Name], room?: string): void {
    (room ? this.server.local.to(room) : this.server.local).emit(name, payload);
  }

  /** To each connection its own payload, or nothing. */
  async sendEach<Name extends keyof Notices>(
    name: Name,
    payloadFor: (connection: Connection) => Notices[Name] | undefined,
  ): Promise<void> {
    let sent = 0;
    for (const connection of this.connections) {
      const payload = payloadFor(connection);
      if (payload === undefined) continue;
      connection.send(name, payload);
      if (++sent % SLICE === 0) await nextTurn();
    }
  }

  private accept(socket: Socket): void {
    const visitor = this.identify(socket.request);
    const connection = new Connection(socket, visitor, this.platform.clock.now());
    this.connections.add(connection);
    socket.on('disconnect', () => this.connections.delete(connection));
    // Without a listener, a client that sends an event named "error" would end the process.
    socket.on('error', () => undefined);
    socket.onAny((name: unknown, ...input: unknown[]) => void this.answer(connection, name, input));
    for (const greeter of this.greeters) greeter(connection);
  }

  private async answer(connection: Connection, name: unknown, input: unknown[]): Promise<void> {
    const last = input.at(-1);
    const acknowledge = typeof last === 'function' ? (last as (answer: object) => void) : undefined;
    try {
      connection.admit();
      const handler = this.handlers.get(String(name));
      if (!handler) throw new Refusal('not-found', 'The hub knows no such event.');
      const answer = await handler(input[0], connection);
      acknowledge?.({ ok: true, ...answer });
    } catch (reason) {
      const error = asRefusal(reason, this.platform.log).body;
      if (acknowledge) acknowledge({ ok: false, error });
      else connection.send('refused', { error });
    }
  }
}
