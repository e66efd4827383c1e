import type { IncomingMessage, Server as HttpServer } from 'node:http';
import { createAdapter } from '@socket.io/redis-adapter';
import cors from 'cors';
import { Server, type Namespace, type Socket } from 'socket.io';
import { z } from 'zod';
import { Refusal, type ErrorBody } from '../../../shared/platform/errors.ts';
import { PROTOCOL, type Greeting, type Requests } from '../../../shared/platform/protocol.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { validate } from '../../../shared/platform/validate.ts';
import { mayOpenSocket } from '../http/open-files.ts';
import { Loop } from '../loop.ts';
import type { Platform } from '../platform.ts';
import { RateLimit } from '../rate-limit.ts';
import { asRefusal } from '../refusals.ts';
import type { Identify, Visitor } from '../visitor.ts';
import { Connection } from './connection.ts';
import { Frame } from './frame.ts';
import { takeEvents, type EngineSocket, type EventPacket } from './internals.ts';
import { whileSeatsLast } from './seating.ts';
import { inSlices } from './slices.ts';
import { FairWebSocketServer, Transport, type DropReason } from './transport.ts';

export const MAX_FRAME_BYTES = 64 * 1024;
const GOODBYE_MS = 2 * SECOND;

type Handler = (payload: unknown, connection: Connection) => object | Promise<object>;
/** A handshake's request, once it has been identified. */
type Arrival = IncomingMessage & { visitor?: Visitor };
type ConnectListener = (connection: Connection) => void;

/** The sockets of one process. Each hub learns of changes by itself and tells its own rooms. */
export class Hub {
  /** Lets a contest add its state to a snapshot, which is otherwise the greeting alone. */
  fullSnapshot?: (connection: Connection, greeting: Greeting) => Frame | undefined;
  /** What every connection is told, besides the protocol and the time. */
  inGreeting: Omit<Greeting, 'protocol' | 'serverTime'> = {};
  private readonly server: Server;
  private readonly connections = new Set<Connection>();
  private readonly transports = new Map<EngineSocket, Transport>();
  private readonly handlers = new Map<string, Handler>();
  private readonly connectListeners: ConnectListener[] = [];

  constructor(
    private readonly platform: Platform,
    private readonly identify: Identify,
  ) {
    const { redis, settings } = platform;
    const arrivals = new RateLimit('connections', settings.REQUESTS_PER_MINUTE);
    this.server = new Server({
      serveClient: false,
      maxHttpBufferSize: MAX_FRAME_BYTES,
      wsEngine: FairWebSocketServer,
      allowRequest: (request, decide) =>
        void arrivals.spend(this.visitorOf(request)).then(
          () => decide(null, mayOpenSocket()),
          ({ message }: Error) => decide(message, false),
        ),
      ...(redis && { adapter: createAdapter(redis.publisher, redis.subscriber) }),
    });
    this.server.use(whileSeatsLast(platform, () => this.seated));
    this.server.on('connection', (socket) => this.accept(socket));
    this.handle('ping', z.object({}).default({}), () => ({}));
  }

  /** Every connection to the default namespace, whichever rooms it is in. */
  get seated(): number {
    return this.connections.size;
  }

  attach(httpServer: HttpServer): void {
    this.server.attach(httpServer);
    // Widgets poll from any site, and from opaque origins. No credentials are allowed. socket.io's
    // own `cors` option would also slow each WebSocket's handshake, which has no use for it.
    const { engine } = this.server;
    const [allowAnySite, poll] = [cors(), engine.handleRequest.bind(engine)];
    engine.handleRequest = (request, response) =>
      allowAnySite(request, response, () => poll(request, response));
    const countDrop = (reason: DropReason) =>
      this.platform.activity.note('socket', reason, 'dropped', performance.now());
    engine.on('connection', (client: EngineSocket) => {
      this.transports.set(client, new Transport(client, countDrop));
      client.on('close', () => this.transports.delete(client));
    });
    new Loop(this.platform, { name: 'readers', everyMs: 2 * SECOND }, () =>
      this.dropStuckReaders(),
    );
    this.platform.lifetime.onEnd(async () => {
      // A stalled reader never answers the closing handshake.
      const transports = [...this.transports.values()];
      const deadline = setTimeout(
        () => transports.forEach((transport) => transport.cut()),
        GOODBYE_MS,
      );
      const closed = this.server.close();
      httpServer.closeAllConnections();
      await closed.finally(() => clearTimeout(deadline));
    });
  }

  /** A namespace apart from the default one. Its events reach across hubs, through Redis. */
  namespace(name: string): Namespace {
    return this.server.of(name);
  }

  onConnect(listener: ConnectListener): void {
    this.connectListeners.push(listener);
  }

  /** For a namespace whose clients only listen. They take no seat, and get no snapshot. */
  onConnectTo(namespace: Namespace, listener: ConnectListener): void {
    namespace.on('connection', (socket) => {
      // Without a listener, a client that sends an event named "error" would end the process.
      socket.on('error', () => undefined);
      const connection = this.connectionOf(socket);
      if (connection) listener(connection);
    });
  }

  /** Sends everyone a new snapshot. */
  greetAgain(): void {
    void inSlices(this.connections, (connection) => this.greet(connection));
  }

  /** Requests and answers are JSON. */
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

  private greet(connection: Connection): void {
    const serverTime = this.platform.clock.now();
    const greeting: Greeting = { protocol: PROTOCOL, serverTime, ...this.inGreeting };
    connection.write(this.fullSnapshot?.(connection, greeting) ?? Frame.of('snapshot', greeting));
  }

  private dropStuckReaders(): Promise<void> {
    const now = this.platform.clock.now();
    return inSlices(this.transports.values(), (transport) => transport.dropIfStuck(now));
  }

  private visitorOf(request: Arrival): Visitor {
    return (request.visitor ??= this.identify(request));
  }

  /** Undefined if the socket's transport has closed already. */
  private connectionOf(socket: Socket): Connection | undefined {
    const transport = this.transports.get(socket.conn);
    if (!transport) return undefined;
    const visitor = this.visitorOf(socket.request);
    const connection = new Connection(socket, visitor, this.platform.clock.now(), transport);
    socket.on('disconnect', () => {
      this.connections.delete(connection);
      connection.leaveRooms();
    });
    return connection;
  }

  private accept(socket: Socket): void {
    const connection = this.connectionOf(socket);
    if (!connection) return;
    this.connections.add(connection);
    takeEvents(socket, (packet) => void this.answer(connection, packet));
    for (const listener of this.connectListeners) listener(connection);
    this.greet(connection);
  }

  private async answer(connection: Connection, { data, id }: EventPacket): Promise<void> {
    const [name, payload] = data;
    const { activity, lifetime, log } = this.platform;
    const event = typeof name === 'string' && this.handlers.has(name) ? name : 'unknown';
    const began = activity.begin();
    let answer: object | undefined;
    let error: ErrorBody | undefined;
    try {
      connection.transport.admit();
      if (lifetime.signal.aborted) {
        throw new Refusal('unavailable', 'This hub is restarting. Try again.');
      }
      const handler = this.handlers.get(event);
      if (!handler) throw new Refusal('not-found', 'The hub knows no such event.');
      answer = await handler(payload, connection);
    } catch (reason) {
      error = asRefusal(reason, log).body;
    }
    if (id !== undefined) {
      const acknowledgement = error ? { ok: false, error } : { ok: true, ...answer };
      connection.write(Frame.acknowledging(id, acknowledgement));
    } else if (error) {
      connection.write(Frame.of('refused', { error }));
    }
    activity.end('socket', event, error?.code ?? 'ok', began);
  }
}
