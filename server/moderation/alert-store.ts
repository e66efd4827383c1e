import { sql } from 'kysely';
import { GROUP_BALLOTS } from '../../shared/moderation/signals/groups.ts';
import type { Alert } from '../../shared/platform/protocol.ts';
import { IS_HELD } from '../ballots/rulings/store.ts';
import type { Database } from '../platform/database/database.ts';
import { RULED_POSITIONS } from './signals/store.ts';

export async function dismissAlerts(database: Database, key?: string): Promise<number> {
  const query = database
    .updateTable('alerts')
    .set({ dismissed: true })
    .where('dismissed', '=', false)
    .$if(key !== undefined, (open) => open.where('key', '=', key ?? ''));
  return (await query.returning('key').execute()).length;
}

/** A key ends in the number of the ruling that its signal has outgrown, if there is one. */
const UNJUDGED_SIGNALS = sql`
  select concat_ws(':', 'signal', id, rulings[cardinality(rulings)]) from signals
  where (rulings <> '{}' or not reviewed) and cardinality(positions) - ${GROUP_BALLOTS} >= (
    select count(*) ${RULED_POSITIONS} and not ${IS_HELD})`;

/** The console has no button for a signal's alert: it ends once the signal is judged or erased. */
export async function openAlerts(database: Database): Promise<Alert[]> {
  const rows = await database
    .selectFrom('alerts')
    .select(['key', 'message', 'raisedAt'])
    .where('dismissed', '=', false)
    .where(sql<boolean>`(key not like 'signal:%' or key in (${UNJUDGED_SIGNALS}))`)
    .orderBy('raisedAt')
    .execute();
  return rows.map((row) => ({ ...row, raisedAt: row.raisedAt.toISOString() }));
}

export function oldestUnsentAlert(database: Database, raisedSince: number, unlessKeyStart: string) {
  return database
    .selectFrom('alerts')
    .select(['key', 'message'])
    .where('sentAt', 'is', null)
    .where('dismissed', '=', false)
    .where('raisedAt', '>=', new Date(raisedSince))
    .where('key', 'not like', `${unlessKeyStart}%`)
    .orderBy('raisedAt')
    .limit(1)
    .executeTakeFirst();
}

export async function markSent(database: Database, key: string, now: number): Promise<void> {
  const sent = { sentAt: new Date(now) };
  await database.updateTable('alerts').set(sent).where('key', '=', key).execute();
}
