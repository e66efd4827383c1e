import { sql } from 'kysely';
import { SECOND } from '../../shared/platform/time.ts';
import { quietly } from '../platform/database/writes.ts';
import { newId } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';

declare module '../platform/database/database.ts' {
  interface Tables {
    hubs: { id: string; viewers: number; seenAt: Date };
  }
}

const HEARTBEAT_MS = 3 * SECOND;
// By the database's clock, so that hubs whose own clocks differ still agree on who is alive.
const STALE_BEFORE = sql<Date>`now() - interval '10 seconds'`;

/** Counts viewers across hubs. Each hub posts its own number, so nobody lists another's sockets. */
export class Presence {
  private readonly id = newId('h');
  private posted = { viewers: -1, at: 0 };

  constructor(private readonly platform: Platform) {
    platform.lifetime.onEnd(() =>
      platform.database
        .deleteFrom('hubs')
        .where((where) => where('id', '=', this.id).or('seenAt', '<', STALE_BEFORE))
        .execute(),
    );
  }

  /** Posts this hub's viewers, and returns how many all the other hubs have. */
  async exchange(viewers: number): Promise<number> {
    const { database, settings } = this.platform;
    // The embedded database has no other hubs.
    if (!settings.DATABASE_URL) return 0;
    const isStale = viewers > 0 && performance.now() > this.posted.at + HEARTBEAT_MS;
    if (viewers !== this.posted.viewers || isStale) {
      const sighting = { viewers, seenAt: sql<Date>`now()` };
      // Only a hub's first viewers are news, which wakes the hubs that have none.
      await (this.posted.viewers > 0 ? quietly(database) : database)
        .insertInto('hubs')
        .values({ id: this.id, ...sighting })
        .onConflict((conflict) => conflict.column('id').doUpdateSet(sighting))
        .execute();
      this.posted = { viewers, at: performance.now() };
    }
    const { others } = await database
      .selectFrom('hubs')
      .select(sql<number>`coalesce(sum(viewers), 0)`.as('others'))
      .where('id', '<>', this.id)
      .where('seenAt', '>=', STALE_BEFORE)
      .executeTakeFirstOrThrow();
    return others;
  }
}
