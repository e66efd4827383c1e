import type { Schedule } from '../../shared/protocol/editions.ts';
import type { Crowd, Tick } from '../../shared/protocol/events.ts';
import type { HasPicked } from '../ballots/sockets.ts';
import { NO_PICKS, talliesOf, type Tallies } from '../ballots/store.ts';
import type { Connection } from '../hub/connection.ts';
import type { Hub } from '../hub/hub.ts';
import type { Feed } from '../platform/feed.ts';
import { Loop } from '../platform/loop.ts';
import type { Platform } from '../platform/platform.ts';
import { Presence } from './presence.ts';

const TICK_MS = 500;

/** Sends each viewer the latest counts, when they differ from the last that viewer got. */
export class Ticker {
  readonly loop: Loop;
  private readonly presence: Presence;
  private readonly lastSent = new WeakMap<Connection, string>();
  private otherViewers = 0;
  private tallies: Tallies = new Map();

  constructor(
    private readonly platform: Platform,
    private readonly hub: Hub,
    private readonly schedule: Feed<Schedule>,
    private readonly hasPicked: HasPicked,
  ) {
    this.presence = new Presence(platform);
    const options = { name: 'tick', everyMs: TICK_MS / 5, restMs: TICK_MS };
    this.loop = new Loop(platform, options, () => this.tick());
  }

  get crowd(): Crowd {
    const totals = this.liveFightIds.map((id) => {
      const { a, b } = this.tallies.get(id) ?? NO_PICKS;
      return [id, a + b] as const;
    });
    return { viewers: this.otherViewers + this.hub.viewers, totals: Object.fromEntries(totals) };
  }

  private get liveFightIds(): string[] {
    return this.schedule.value.edition?.fights.map(({ id }) => id) ?? [];
  }

  private async tick(): Promise<void> {
    const fightIds = this.liveFightIds;
    this.otherViewers = await this.presence.exchange(this.hub.viewers);
    this.tallies = await talliesOf(this.platform.database, fightIds);

    // Viewers who have picked the same fights get the same tick, which is built once.
    const { crowd } = this;
    const variants = new Map<string, { tick: Tick; text: string }>();
    const build = (picked: string[]) => {
      const splits = picked.map((id) => [id, this.tallies.get(id) ?? NO_PICKS] as const);
      const tick = { ...crowd, splits: Object.fromEntries(splits) };
      const variant = { tick, text: JSON.stringify(tick) };
      variants.set(picked.join(), variant);
      return variant;
    };
    await this.hub.sendEach('tick', (connection) => {
      const picked = fightIds.filter((id) => this.hasPicked(connection, id));
      const { tick, text } = variants.get(picked.join()) ?? build(picked);
      if (this.lastSent.get(connection) === text) return undefined;
      this.lastSent.set(connection, text);
      return tick;
    });
  }
}
