import { createHmac, createSecretKey, type KeyObject } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { dayBounds, dayOf } from '../../shared/editions/schedule.ts';
import { MINUTE } from '../../shared/time.ts';
import { randomHex } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import type { Visitor } from '../platform/visitor.ts';
import { keepFirstSecret, type VoterTags } from './store.ts';

export type Voter = VoterTags;

/** One day's secret. A connection keeps its visitor, so it pays for its keys once. */
class DayKeys {
  private readonly voters = new WeakMap<Visitor, Voter>();
  private readonly secret: KeyObject;

  constructor(
    private readonly day: string,
    secret: string,
  ) {
    this.secret = createSecretKey(secret, 'utf8');
  }

  voterOf(visitor: Visitor): Voter {
    let voter = this.voters.get(visitor);
    if (!voter) {
      voter = {
        day: this.day,
        voterKey: this.digest('voter', visitor.address, visitor.userAgent),
        addressTag: this.digest('address', visitor.household),
        networkTag: this.digest('network', visitor.network),
      };
      this.voters.set(visitor, voter);
    }
    return voter;
  }

  private digest(...parts: string[]): string {
    const text = JSON.stringify([...parts, this.day]);
    return createHmac('sha256', this.secret).update(text).digest('hex').slice(0, 32);
  }
}

/** Turns a visitor into a key that cannot be reversed, or followed from one day to the next. */
export class VoterKeys {
  private readonly secrets: LRUCache<string, DayKeys, Date | null>;

  constructor(private readonly platform: Platform) {
    this.secrets = new LRUCache({
      max: 16,
      // An erased secret must not live on in memory.
      ttl: 10 * MINUTE,
      ttlAutopurge: true,
      ignoreFetchAbort: true,
      fetchMethod: async (day, _stale, { context }) =>
        new DayKeys(day, await keepFirstSecret(platform.database, day, randomHex(32), context)),
    });
  }

  /** A duel's day is its edition: a new key at midnight would allow a pick after the names. */
  async forEdition(visitor: Visitor, editionId: string): Promise<Voter> {
    return (await this.secrets.forceFetch(editionId, { context: null })).voterOf(visitor);
  }

  async forToday(visitor: Visitor): Promise<Voter> {
    const { clock, settings } = this.platform;
    const day = dayOf(clock.now(), settings.TIME_ZONE);
    const context = new Date(dayBounds(day, settings.TIME_ZONE).end);
    return (await this.secrets.forceFetch(day, { context })).voterOf(visitor);
  }
}
