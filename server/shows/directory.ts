import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { Reactions } from '../audience/reactions.ts';
import { Loop, type Alarm } from '../platform/loop.ts';
import type { Platform } from '../platform/platform.ts';
import { RateLimit } from '../platform/rate-limit.ts';
import type { Visitor } from '../platform/visitor.ts';
import { LiveShow } from './live-show.ts';
import { countAudiences } from './player-store.ts';
import { finishedRun, workingRuns, type WorkingRun } from './store.ts';
import { boardOf } from './suggestions.ts';

/** At this rate, an address needs months to hit one of a hundred shows. */
export const WRONG_CODES_PER_MINUTE = 30;
const COUNT_MS = 500;

/** The shows whose codes work. Each is read when someone on this hub first asks for it. */
export class ShowDirectory {
  /** Summed by the id of a show's run. */
  readonly reactions: Reactions;
  private byCode = new Map<string, WorkingRun>();
  private readonly opening = new Map<string, Promise<LiveShow>>();
  private readonly open = new Map<string, LiveShow>();
  private readonly wrongCodes = new RateLimit('wrong codes', WRONG_CODES_PER_MINUTE);
  private readonly loop: Loop;

  constructor(private readonly platform: Platform) {
    const options = { name: 'shows', everyMs: SECOND, topics: ['shows', 'rulings'] } as const;
    this.reactions = new Reactions(platform, 'shows');
    this.loop = new Loop(platform, { ...options, sleeps: true }, (alarm) => this.follow(alarm));
    new Loop(platform, { name: 'show counts', everyMs: COUNT_MS }, () => {
      // A hub may die between a command and its notice, and a hall cannot wait a minute to hear.
      if (this.shows.some(({ isAttended }) => isAttended)) this.loop.wake();
      return this.count(this.shows);
    });
    new Loop(platform, { name: 'show boards', everyMs: SECOND }, () => this.readBoards(this.shows));
    new Loop(platform, { name: 'show names', everyMs: SECOND, sleeps: true }, () =>
      this.readNames(),
    );
    platform.lifetime.onEnd(() => this.shows.forEach((show) => show.close({ over: false })));
  }

  get shows(): LiveShow[] {
    return [...this.open.values()];
  }

  /** Resolves once this hub, and every show on it, has all that was stored before the call. */
  refresh(): Promise<void> {
    return this.loop.run();
  }

  async withCode(code: string, visitor: Visitor): Promise<LiveShow> {
    const known = this.open.get(code);
    if (known?.admitted.has(visitor.address)) return known;
    const message = 'No show has that code. Check it, or ask whether the show is over.';
    const show = await this.find(visitor, () => this.byCode.get(code), message);
    show.admitted.add(visitor.address);
    return show;
  }

  /** A key is too long to guess, so no wrong code from the audience can shut out its host. */
  async withKey(hostKey: string): Promise<LiveShow> {
    const show = await this.withRun((run) => run.hostKey === hostKey);
    if (show) return show;
    throw new Refusal(
      'not-found',
      'This remote is of no show. It may be over, or the link cut short.',
    );
  }

  async withRun(matches: (run: WorkingRun) => boolean): Promise<LiveShow | undefined> {
    const lookUp = () => [...this.byCode.values()].find(matches);
    const run = lookUp() ?? (await this.refresh().then(lookUp));
    return run && this.load(run);
  }

  /** Those of these runs that this hub knows of. It asks nothing for an id that it does not know. */
  withRunIds(ids: string[]): Promise<LiveShow[]> {
    const wanted = new Set(ids);
    const runs = [...this.byCode.values()].filter(({ id }) => wanted.has(id));
    return Promise.all(runs.map((run) => this.load(run)));
  }

  /** Reads a show's count and board now, for a host or a big screen, who should not wait for the next pass. */
  async freshen(show: LiveShow): Promise<void> {
    await Promise.all([
      this.count([show], { anyway: true }),
      this.readBoards([show], { anyway: true }),
    ]);
  }

  private async find(visitor: Visitor, lookUp: () => WorkingRun | undefined, message: string) {
    // Before the look-up, or a refusal for the limit would itself tell a wrong code from a right one.
    this.wrongCodes.check(visitor);
    let run = lookUp();
    if (run) return this.load(run);
    await this.wrongCodes.spend(visitor);
    run = await this.refresh().then(lookUp);
    if (run) return this.load(run);
    throw new Refusal('not-found', message);
  }

  private load(run: WorkingRun): Promise<LiveShow> {
    const { code } = run;
    const show =
      this.open.get(code) ??
      this.opening.get(code) ??
      LiveShow.open(this.platform, run)
        .then(async (opened) => {
          this.open.set(code, opened);
          await opened.follow(this.byCode.get(code) ?? run);
          return opened;
        })
        .finally(() => this.opening.delete(code));
    if (show instanceof Promise) this.opening.set(code, show);
    return Promise.resolve(show);
  }

  private async follow(alarm: Alarm): Promise<void> {
    const runs = await workingRuns(this.platform.database, this.platform.clock.now());
    for (const { endsAt } of runs) alarm.at(endsAt.getTime());
    this.byCode = new Map(runs.map((run) => [run.code, run]));
    await Promise.all(
      [...this.open].map(async ([code, show]) => {
        const run = this.byCode.get(code);
        if (run?.series === show.state.show.series) return show.follow(run);
        // End takes the code at once, and those who are in still get the finale.
        const finished = await finishedRun(this.platform.database, show.state.show.id);
        if (finished) await show.follow({ ...finished, code });
        this.open.delete(code);
        show.close({ over: true });
      }),
    );
  }

  private async count(shows: LiveShow[], { anyway = false } = {}): Promise<void> {
    const watched = shows.filter(
      ({ rooms }) => anyway || rooms.screens.size + rooms.remotes.size > 0,
    );
    const counts = await countAudiences(
      this.platform.database,
      watched.map(({ state }) => state),
    );
    const reactions = anyway ? undefined : this.reactions.take();
    for (const show of watched) {
      const { id } = show.state.show;
      const count = counts.get(id);
      if (count) show.takeCount(count, reactions?.get(id));
    }
  }

  private async readNames(): Promise<void> {
    for (const show of this.shows) {
      const { show: run, rounds } = show.state;
      if (run.nicknames || rounds.some(({ creditedPlayer }) => creditedPlayer))
        await show.followNames();
    }
  }

  private async readBoards(shows: LiveShow[], { anyway = false } = {}): Promise<void> {
    for (const show of shows) {
      const { series, suggestions, status } = show.state.show;
      const isSeen = anyway || show.rooms.phones.size + show.rooms.remotes.size > 0;
      if (!suggestions || status === 'closed') show.takeBoard([]);
      else if (isSeen) show.takeBoard(await boardOf(this.platform.database, series));
    }
  }
}
