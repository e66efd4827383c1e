import type { ContestKind } from '../../server/ballots/contest.ts';
import { erasePeriodsEndedBy } from '../../server/ballots/voter-store.ts';
import { Loop } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { SECRET_HOURS } from '../../shared/ballots/counting.ts';
import { HOUR, SECOND } from '../../shared/platform/time.ts';

/** Once a period's secret is gone, nobody can tie its voter keys to an address. */
export function startErasure(platform: Platform, kinds: ContestKind[]): Loop {
  return new Loop(platform, { name: 'erasure', everyMs: 5 * SECOND, sleeps: true }, () =>
    erasePeriodsEndedBy(platform.database, kinds, platform.clock.now() - SECRET_HOURS * HOUR),
  );
}
