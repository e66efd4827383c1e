import { sha256Hex } from '../../shared/digest.ts';
import { Refusal } from '../../shared/protocol/errors.ts';
import type { Staff } from '../../shared/protocol/moderation.ts';
import { sameSecret } from '../platform/admin-token.ts';
import type { Action, Caller, Gate } from '../platform/http/gate.ts';
import type { Platform } from '../platform/platform.ts';
import { holderOfPassword, holderOfSession } from './account-store.ts';
import { recordAction } from './audit.ts';
import { requireOwnPage, sessionToken } from './session-cookie.ts';

const TOKEN_HOLDER: Staff = { name: 'admin token', role: 'admin' };

/** Nothing is cached, so a revoked account is refused at once on every hub. */
export class Doorkeeper implements Gate {
  constructor(
    private readonly platform: Platform,
    private readonly adminToken: string,
  ) {}

  async admit(caller: Caller): Promise<Staff> {
    const bearer = /^Bearer +(\S+)$/i.exec(caller.headers.authorization ?? '')?.[1];
    const staff = await (bearer ? this.byBearer(bearer) : this.byCookie(caller));
    if (staff) return staff;
    const advice = 'Sign in, or send the admin token as "Authorization: Bearer".';
    throw new Refusal('unauthorized', `This is for the arena's staff. ${advice}`);
  }

  record<Result>(action: Action, work: () => Result): Promise<Awaited<Result>> {
    return recordAction(this.platform, action, work);
  }

  /** An account's password serves as its token, so that commands too are logged by name. */
  private async byBearer(bearer: string): Promise<Staff | undefined> {
    if (sameSecret(bearer, this.adminToken)) return TOKEN_HOLDER;
    return holderOfPassword(this.platform.database, sha256Hex(bearer));
  }

  private async byCookie(caller: Caller): Promise<Staff | undefined> {
    const { database, clock, settings } = this.platform;
    const token = sessionToken(caller);
    if (!token) return undefined;
    requireOwnPage(caller, settings);
    return holderOfSession(database, sha256Hex(token), clock.now());
  }
}
