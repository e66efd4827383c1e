import { MINUTE, SECOND } from '../../shared/platform/time.ts';
import { quietly } from './database/writes.ts';
import { newId } from './ids.ts';
import type { Platform } from './platform.ts';

const LEASE_MS = MINUTE;
const RENEW_EVERY_MS = 10 * SECOND;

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
    await this.platform.database
      .deleteFrom('leases')
      .where('name', '=', this.name)
      .where('holder', '=', this.holder)
      .execute();
  }

  private async hold(renewing: boolean): Promise<boolean> {
    const now = this.platform.clock.now();
    const lease = { holder: this.holder, expiresAt: new Date(now + LEASE_MS) };
    const held = await quietly(this.platform.database)
      .insertInto('leases')
      .values({ name: this.name, ...lease })
      .onConflict((conflict) =>
        conflict
          .column('name')
          .doUpdateSet(lease)
          .where((where) =>
            renewing
              ? where('leases.holder', '=', this.holder)
              : where('leases.expiresAt', '<=', new Date(now)),
          ),
      )
      .returning('name')
      .executeTakeFirst();
    return held !== undefined;
  }
}
