import { io } from 'socket.io-client';
import { Refusal, type ErrorBody } from '../../shared/platform/errors.ts';
import type {
  Acknowledgement,
  Handshake,
  Notices,
  Requests,
} from '../../shared/platform/protocol.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { earlyTransports } from './early-socket.ts';
import { Store } from './store.ts';

/** After this long without an answer, the hub is asked whether it can still hear. */
const PATIENCE_MS = 5 * SECOND;
/** A hub answers a ping without the database, so a silence this long means a dead socket. */
const SILENCE_MS = 10 * SECOND;

interface Room<Name extends keyof Requests, Notice> {
  name: Name;
  notice: Notice;
  enter: Requests[Name]['request'];
  leave: Requests[Name]['request'];
}

/** The requests for a room that takes no id, such as the prompt board's. */
export const ONE_ROOM = { enter: { watching: true }, leave: { watching: false } };

type Status = 'connecting' | 'online' | 'offline' | 'full';

const TROUBLES = { offline: 'Reconnecting…', full: 'The arena is full. Waiting for a seat…' };

/** What to tell someone who has lost their connection, or has been refused one. */
export const troubleOf = (status: Status) =>
  status === 'offline' || status === 'full' ? TROUBLES[status] : '';

/** The page's one connection to a hub, and the hub's clock. */
class ArenaConnection {
  readonly status = new Store<Status>('connecting');
  /** From the page's own timer, which runs on evenly when the device's clock is reset. */
  private clockOffset = Date.now() - performance.now();
  private checking = false;
  private askingAgain: ReturnType<typeof setTimeout> | undefined;
  private readonly socket = io({
    autoConnect: false,
    // WebSocket first: it is cheaper for the hub, and needs no sticky sessions.
    transports: ['websocket', 'polling'],
    tryAllTransports: true,
    // A dead hub's crowd reaches the others over a few seconds, not in one instant.
    reconnectionDelay: 1.5 * SECOND,
    randomizationFactor: 0.8,
    reconnectionDelayMax: 5 * SECOND,
  });

  constructor() {
    this.on('snapshot', ({ serverTime }) => {
      this.clockOffset = serverTime - performance.now();
      this.status.value = 'online';
    });
    // socket.io gives up for good when the hub hangs up on a slow reader, or refuses a seat.
    this.socket.on('disconnect', (reason) => {
      this.status.value = 'offline';
      if (reason === 'io server disconnect') this.connectAfter((1 + Math.random() * 4) * SECOND);
    });
    this.socket.on('connect_error', ({ data: refusal }: Error & { data?: ErrorBody }) => {
      this.status.value = refusal ? 'full' : 'offline';
      if (refusal) this.connectAfter((refusal.retryAfterMs ?? SECOND) * (1 + Math.random()));
    });
  }

  connect(handshake: Handshake = {}): void {
    this.socket.auth = { ratingChanges: true, ...handshake };
    const { opts } = this.socket.io;
    opts.transports = earlyTransports() ?? opts.transports;
    this.socket.connect();
    // After a new network or a locked screen, the old socket can look open and be dead.
    addEventListener('online', () => this.reconnect());
    let hiddenAt = 0;
    document.addEventListener('visibilitychange', () => {
      if (document.hidden) hiddenAt = Date.now();
      else if (!this.socket.connected || Date.now() - hiddenAt > SILENCE_MS) this.reconnect();
    });
  }

  /** The hub's time. This device's own clock may be far out. */
  now(): number {
    return performance.now() + this.clockOffset;
  }

  /** Returns the function that stops listening. */
  on<Name extends keyof Notices>(name: Name, listener: (payload: Notices[Name]) => void) {
    this.socket.on<string>(name, listener);
    return () => void this.socket.off<string>(name, listener);
  }

  /**
   * Waits for as long as the socket is sound: a second copy would only lengthen the queue that the
   * first is in. Never throws: a lost socket is answered like any other refusal worth a retry.
   */
  async ask<Name extends keyof Requests>(
    name: Name,
    request: Requests[Name]['request'],
  ): Promise<Acknowledgement<Requests[Name]['answer']>> {
    const unheard = () =>
      ({ ok: false, error: new Refusal('unavailable', 'No connection.').body }) as const;
    if (!this.socket.connected) return unheard();
    const doubts = setInterval(() => void this.checkSocket(), PATIENCE_MS);
    const answer: unknown = await this.socket.emitWithAck(name, request).catch(unheard);
    clearInterval(doubts);
    return answer as Acknowledgement<Requests[Name]['answer']>;
  }

  /** Sends a request that may be lost, and so needs no answer. */
  tell<Name extends keyof Requests>(name: Name, request: Requests[Name]['request']): void {
    if (this.socket.connected) this.socket.emit(name, request);
  }

  /** Watches a room, again after each reconnection. Returns the function that leaves it. */
  watch<Name extends keyof Requests, Notice extends keyof Notices>(
    { name, notice, enter, leave }: Room<Name, Notice>,
    take: (latest: Requests[Name]['answer'] | Notices[Notice]) => void,
  ): () => void {
    const join = () => void this.ask(name, enter).then((answer) => answer.ok && take(answer));
    const stops = [this.on(notice, take), this.on('snapshot', join)];
    join();
    return () => {
      for (const stop of stops) stop();
      void this.ask(name, leave);
    };
  }

  private async checkSocket(): Promise<void> {
    if (this.checking) return;
    this.checking = true;
    const { id } = this.socket;
    try {
      await this.socket.timeout(SILENCE_MS).emitWithAck('ping', {});
    } catch {
      if (this.socket.id === id) this.reconnect();
    }
    this.checking = false;
  }

  private connectAfter(milliseconds: number): void {
    clearTimeout(this.askingAgain);
    this.askingAgain = setTimeout(() => this.socket.connect(), milliseconds);
  }

  private reconnect(): void {
    this.socket.disconnect().connect();
  }
}

export const arena = new ArenaConnection();
