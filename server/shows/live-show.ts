import { isDeepStrictEqual } from 'node:util';
import { Mutex } from 'async-mutex';
import type { ReactionCounts } from '../../shared/audience/reactions.ts';
import type { Notices } from '../../shared/platform/protocol.ts';
import type { HostView, PlayerList, PlayerQuery } from '../../shared/shows/hosting.ts';
import type { AudienceCount, ShowView, Suggestion } from '../../shared/shows/protocol.ts';
import type { Scored } from '../../shared/shows/scoring.ts';
import { Room } from '../audience/room.ts';
import type { Connection } from '../platform/hub/connection.ts';
import type { Platform } from '../platform/platform.ts';
import { ShowCount } from './count.ts';
import { closesAtOf, currentRound, phaseOf } from './phases.ts';
import { billingOf, listPlayers, type Billing, type Names } from './player-names.ts';
import { decisionsIn } from './profiles.ts';
import { findRun, noSuchShow, roundsOf, type ShowState, type WorkingRun } from './store.ts';
import { hostRounds, showView } from './views.ts';

export type Seat = 'phones' | 'screens' | 'remotes';

interface Reading {
  run: WorkingRun;
  state: ShowState;
  tally: ShowCount;
  scored: Scored;
  billing: Billing;
  decisions: Awaited<ReturnType<typeof decisionsIn>>['decisions'];
}

const LATEST_ONLY = ['show', 'show-count', 'show-board', 'show-host'] as const;
const NOBODY: AudienceCount = { players: 0, arrivals: [], fightId: null, picks: 0 };

const readBilling = ({ database }: Platform, state: ShowState, { best }: Scored) =>
  billingOf(database, state.show, { best, credited: currentRound(state)?.creditedPlayer });

async function read(platform: Platform, run: WorkingRun, last?: Reading): Promise<Reading> {
  const { database } = platform;
  const [show, rounds] = await Promise.all([findRun(database, run.id), roundsOf(database, run.id)]);
  if (!show) throw noSuchShow();
  const state = { show, rounds };
  const stands = last?.run.id === run.id && last.run.ruled === run.ruled;
  const tally = stands ? last.tally : new ShowCount(database);
  const { decisions, removedKeys } = await decisionsIn(database, show);
  const scored = await tally.scores(state, removedKeys);
  return {
    run,
    state,
    tally,
    scored,
    decisions,
    billing: await readBilling(platform, state, scored),
  };
}

/** One show as a hub holds it, so that its audience costs no query, with its rooms on this hub. */
export class LiveShow {
  readonly rooms: Record<Seat, Room>;
  /** Addresses that have given its code. A neighbour's wrong codes never shut them out. */
  readonly admitted = new Set<string>();
  /** Voter keys that are known to be through the door of this run. */
  players = new Set<string>();
  /** The id of the player at each phone on this hub. */
  readonly playerAt = new WeakMap<Connection, string>();
  count = NOBODY;
  board: HostView['board'] = [];
  private told: ShowView;
  private isClosed = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly reading = new Mutex();

  static async open(platform: Platform, run: WorkingRun): Promise<LiveShow> {
    return new LiveShow(platform, await read(platform, run));
  }

  private constructor(
    private readonly platform: Platform,
    private latest: Reading,
  ) {
    const room = () => new Room(platform.log, { latestOnly: LATEST_ONLY });
    this.rooms = { phones: room(), screens: room(), remotes: room() };
    this.followTimer();
    this.told = this.view;
  }

  get state(): ShowState {
    return this.latest.state;
  }

  get isAttended(): boolean {
    return Object.values(this.rooms).some(({ size }) => size > 0);
  }

  /** The number of the last ruling that this hub knows of. */
  get ruled(): number {
    return this.latest.run.ruled;
  }

  /** For the show's own screens. */
  get view(): ShowView {
    return this.viewWith('shown');
  }

  /** For the public API. It has no nickname, since a score and the record give guesses away. */
  get publicView(): ShowView {
    return this.viewWith('generated');
  }

  get hostView(): HostView {
    const { view: show, state, count, board } = this;
    return { show, listed: state.show.listed, count, rounds: hostRounds(state), board };
  }

  get publicBoard(): Suggestion[] {
    return this.board.flatMap(({ held, ...suggestion }) => (held ? [] : suggestion));
  }

  /** What the host has decided about a player, if anything. */
  decisionOn(playerId = '') {
    return this.latest.decisions.get(playerId);
  }

  listPlayers(query: PlayerQuery): Promise<PlayerList> {
    const { state, scored } = this.latest;
    return listPlayers(this.platform.database, { show: state.show, best: scored.best }, query);
  }

  /** Reads the show again if it has changed, and tells its rooms. */
  follow(run: WorkingRun): Promise<void> {
    return this.reading.runExclusive(async () => {
      const last = this.latest;
      const changed = !isDeepStrictEqual(run, last.run);
      if (changed) this.latest = await read(this.platform, run, last);
      if (run.id !== last.run.id) [this.players, this.count, this.board] = [new Set(), NOBODY, []];
      const phase = phaseOf(this.state, this.platform.clock.now());
      if (changed || phase !== this.told.phase) this.publish();
      if (changed && this.rooms.remotes.size > 0) this.tell('show-host', this.hostView, 'remotes');
      if (changed) this.tellOfDecisions(last.decisions);
    });
  }

  /** Choosing a nickname does not move the show on a step, which would hold up a whole audience's picks. */
  followNames(): Promise<void> {
    return this.reading.runExclusive(async () => {
      const { state, scored } = this.latest;
      this.latest.billing = await readBilling(this.platform, state, scored);
      if (!isDeepStrictEqual(this.view, this.told)) this.publish();
    });
  }

  takeCount(count: AudienceCount, reactions?: ReactionCounts): void {
    if (!reactions && isDeepStrictEqual(count, this.count)) return;
    this.count = count;
    this.tell('show-count', { ...count, reactions }, 'screens', 'remotes');
  }

  takeBoard(board: HostView['board']): void {
    if (isDeepStrictEqual(board, this.board)) return;
    this.board = board;
    this.tell('show-board', { board: this.publicBoard }, 'phones');
    this.tell('show-host', this.hostView, 'remotes');
  }

  /** `over` is false when it is only this hub that stops. */
  close({ over }: { over: boolean }): void {
    clearTimeout(this.timer);
    if (over) this.tell('show-over', {}, 'screens', 'remotes', 'phones');
    // A count that was still being read would otherwise follow, and seem to undo the end.
    this.isClosed = true;
  }

  private viewWith(names: keyof Names): ShowView {
    return showView(this.latest, { ...this.latest.run, now: this.platform.clock.now(), names });
  }

  private tellOfDecisions(earlier: Reading['decisions']): void {
    if (isDeepStrictEqual(earlier, this.latest.decisions)) return;
    void this.rooms.phones.sendEach('show-profile', (phone) => {
      const id = this.playerAt.get(phone) ?? '';
      return isDeepStrictEqual(earlier.get(id), this.decisionOn(id)) ? undefined : {};
    });
  }

  private publish(): void {
    // The timer comes first, or the lock could fall after the view is taken and leave no timer.
    this.followTimer();
    const { view } = this;
    if (isDeepStrictEqual(view, this.told)) return;
    this.told = view;
    this.tell('show', view, 'screens', 'remotes', 'phones');
    // If reading ahead fails, the count is read when it is needed.
    if (view.phase === 'locked') this.readAhead().catch(() => undefined);
  }

  private async readAhead(): Promise<void> {
    const { state, tally } = this.latest;
    const show = await findRun(this.platform.database, state.show.id);
    await tally.readAhead(state, show?.lastPosition);
  }

  private followTimer(): void {
    clearTimeout(this.timer);
    const leftMs = closesAtOf(currentRound(this.state)) - this.platform.clock.now();
    if (leftMs > 0) this.timer = setTimeout(() => this.publish(), leftMs).unref();
  }

  /** A show's news goes out in one turn, as the daily reveal does. */
  private tell<Name extends keyof Notices>(name: Name, payload: Notices[Name], ...seats: Seat[]) {
    if (this.isClosed) return;
    for (const seat of seats) this.rooms[seat].sendAtOnce(name, payload);
  }
}
