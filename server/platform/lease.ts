import { MINUTE, SECOND } from '../../shared/platform/time.ts';
import { quietly } from './database/writes.ts';
import { newId } from './ids.ts';
import type { Platform } from './platform.ts';

const LEASE_MS = MINUTE;
const RENEW_EVERY_MS = 10 * SECOND;
const BRIEF_LEASE_MS = 3 * SECOND;

interface Claim {
  name: string;
  holder: string;
  forMs: number;
  /** Whether to take it from a holder that has let it lapse. */
  ifLapsed: boolean;
}

async function claim({ database, clock }: Platform, { name, holder, forMs, ifLapsed }: Claim) {
  const now = clock.now();
  const lease = { holder, expiresAt: new Date(now + forMs) };
  const held = await quietly(database)
    .insertInto('leases')
    .values({ name, ...lease })
    .onConflict((conflict) =>
      conflict
        .column('name')
        .doUpdateSet(lease)
        .where((where) => {
          const isOwn = where('leases.holder', '=', holder);
          return ifLapsed ? isOwn.or('leases.expiresAt', '<=', new Date(now)) : isOwn;
        }),
    )
    .returning('name')
    .executeTakeFirst();
  return held !== undefined;
}

const giveUp = ({ database }: Platform, name: string, holder: string) =>
  database.deleteFrom('leases').where('name', '=', name).where('holder', '=', holder).execute();

/** A name that one holder has at a time, across processes. It lapses soon after its holder dies. */
export class Lease {
  private readonly holder = newId('w');
  private readonly loss = new AbortController();
  private renewal: NodeJS.Timeout | undefined;

  /** Undefined if it is taken. */
  static async take(platform: Platform, name: string): Promise<Lease | undefined> {
    const lease = new Lease(platform, name);
    if (!(await lease.hold(false))) return undefined;
    lease.renewal = setInterval(() => {
      // If the database is away, so is everyone's chance to take the lease: carry on.
      lease.hold(true).then(
        (held) => held || lease.loss.abort(),
        () => undefined,
      );
    }, RENEW_EVERY_MS);
    return lease;
  }

  private constructor(
    private readonly platform: Platform,
    readonly name: string,
  ) {}

  get lost(): AbortSignal {
    return this.loss.signal;
  }

  letLapse(): void {
    clearInterval(this.renewal);
  }

  async release(): Promise<void> {
    this.letLapse();
    await giveUp(this.platform, this.name, this.holder);
  }

  private hold(renewing: boolean): Promise<boolean> {
    const { name, holder } = this;
    return claim(this.platform, { name, holder, forMs: LEASE_MS, ifLapsed: !renewing });
  }
}

/** For work in many short bursts. Its holder keeps it while busy, and another takes over within seconds. */
export class BriefLease {
  private readonly holder = newId('w');
  private claimedAt: number | undefined;

  constructor(
    private readonly platform: Platform,
    private readonly name: string,
  ) {
    platform.lifetime.onEnd(() => this.claimedAt && giveUp(platform, name, this.holder));
  }

  /** Whether this process is the one to do the next burst. */
  async keep(): Promise<boolean> {
    const { platform, name, holder } = this;
    // The embedded database has no other processes.
    if (!platform.settings.DATABASE_URL) return true;
    const now = platform.clock.now();
    if (Math.abs(now - (this.claimedAt ?? -Infinity)) < BRIEF_LEASE_MS / 2) return true;
    const isHeld = await claim(platform, { name, holder, forMs: BRIEF_LEASE_MS, ifLapsed: true });
    this.claimedAt = isHeld ? now : undefined;
    return isHeld;
  }
}
