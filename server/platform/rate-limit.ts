import { RateLimiterMemory, RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Visitor } from './visitor.ts';

/** So many a minute from one address, on this hub. It needs no database, so a flood costs little. */
export class RateLimit {
  private readonly limiter: RateLimiterMemory;

  constructor(
    private readonly things: string,
    perMinute: number,
  ) {
    this.limiter = new RateLimiterMemory({ points: perMinute, duration: 60 });
  }

  async spend(visitor: Visitor): Promise<void> {
    try {
      await this.limiter.consume(visitor.household);
    } catch (reason) {
      if (!(reason instanceof RateLimiterRes)) throw reason;
      throw tooMany(`${this.things} from this address`, reason.msBeforeNext);
    }
  }
}

export function tooMany(things: string, retryAfterMs: number): Refusal {
  const message = `Too many ${things}. Try again in ${Math.ceil(retryAfterMs / 1000)} s.`;
  return new Refusal('rate-limited', message, retryAfterMs);
}
