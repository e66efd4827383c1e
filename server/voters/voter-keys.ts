import { createHmac } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { dayBounds, dayOf } from '../../shared/editions/schedule.ts';
import { MINUTE } from '../../shared/time.ts';
import { randomHex } from '../platform/ids.ts';
import type { Platform } from '../platform/platform.ts';
import type { Visitor } from '../platform/visitor.ts';
import { keepFirstSecret, type VoterTags } from './store.ts';

export type Voter = VoterTags;

function voterOf({ address, household, network, userAgent }: Visitor, day: string, secret: string) {
  const digest = (...parts: string[]) =>
    createHmac('sha256', secret).update(JSON.stringify(parts)).digest('hex').slice(0, 32);
  return {
    day,
    voterKey: digest('voter', address, userAgent, day),
    addressTag: digest('address', household, day),
    networkTag: digest('network', network, day),
  };
}

/** Turns a visitor into a key that cannot be reversed, or followed from one day to the next. */
export class VoterKeys {
  private readonly secrets: LRUCache<string, string, Date | null>;

  constructor(private readonly platform: Platform) {
    this.secrets = new LRUCache({
      max: 16,
      // An erased secret must not live on in memory.
      ttl: 10 * MINUTE,
      ttlAutopurge: true,
      ignoreFetchAbort: true,
      fetchMethod: (day, _stale, { context }) =>
        keepFirstSecret(platform.database, day, randomHex(32), context),
    });
  }

  /** A duel's day is its edition: a new key at midnight would allow a pick after the names. */
  async forEdition(visitor: Visitor, editionId: string): Promise<Voter> {
    return voterOf(visitor, editionId, await this.secrets.forceFetch(editionId, { context: null }));
  }

  async forToday(visitor: Visitor): Promise<Voter> {
    const { clock, settings } = this.platform;
    const day = dayOf(clock.now(), settings.TIME_ZONE);
    const context = new Date(dayBounds(day, settings.TIME_ZONE).end);
    return voterOf(visitor, day, await this.secrets.forceFetch(day, { context }));
  }
}
