import { sql, type Generated } from 'kysely';
import type { Account, Activity, Signal } from '../../shared/protocol/signals.ts';
import { GROUP_BALLOTS } from '../../shared/signals/groups.ts';
import type { FoundSignal, Report } from '../../shared/signals/report.ts';
import { withLock, type Database, type Json } from '../platform/database/database.ts';

declare module '../platform/database/database.ts' {
  interface Tables {
    signals: Omit<FoundSignal, 'account'> & {
      contestId: string;
      account: Json<Account>;
      raisedAt: Date;
      /** The last position that was held automatically. */
      heldThrough: Generated<number>;
      /** A moderator has restored or dismissed it, so it is never held automatically again. */
      reviewed: Generated<boolean>;
    };
    examinations: { contestId: string; lastPosition: number; activity: Json<Activity[]> };
  }
}

const RULED_POSITIONS = sql`
  from ruled_ballots where contest_id = signals.contest_id
  and position in (select unnest(signals.positions))`;

/** A slow worker's older report never replaces a newer one. Says whether this one was stored. */
export function saveReport(
  database: Database,
  { contestId, lastPosition, now }: { contestId: string; lastPosition: number; now: number },
  { activity, signals }: Report,
): Promise<boolean> {
  return withLock(database, 'signals', async (transaction) => {
    const examination = { lastPosition, activity: JSON.stringify(activity) };
    const saved = await transaction
      .insertInto('examinations')
      .values({ contestId, ...examination })
      .onConflict((conflict) =>
        conflict
          .column('contestId')
          .doUpdateSet(examination)
          .where('examinations.lastPosition', '<', lastPosition),
      )
      .returning('contestId')
      .executeTakeFirst();
    if (!saved) return false;

    // A signal stays while a ruling or a block rests on it, so that either can be undone from it.
    await sql`
      delete from signals where contest_id = ${contestId}
      and id <> all(${signals.map(({ id }) => id)}::text[])
      and not exists (select from address_blocks where address_tag = signals.address_tag)
      and not exists (select ${RULED_POSITIONS})`.execute(transaction);
    for (const { id, day, addressTag, positions, account } of signals) {
      await sql`
        insert into signals (id, contest_id, day, address_tag, positions, account, raised_at)
        select ${id}, ${contestId}, day, ${addressTag}, ${positions}::integer[],
          ${JSON.stringify(account)}::json, ${new Date(now)}::timestamptz
        from voter_secrets where day = ${day}
        on conflict (id) do update
        set account = excluded.account, address_tag = excluded.address_tag, positions = array(
          select unnest(excluded.positions) union select position ${RULED_POSITIONS})
        `.execute(transaction);
    }
    return true;
  });
}

/** A ruled group opens again once it has grown enough to be news: a dismissed one must double. */
function statusOf(ballots: number, excluded: number, dismissed: number): Signal['status'] {
  const unruled = ballots - excluded - dismissed;
  if (unruled === ballots || unruled >= Math.max(GROUP_BALLOTS, dismissed)) return 'open';
  return excluded >= dismissed ? 'excluded' : 'dismissed';
}

/** Largest first. Rulings are read as they stand, so a signal shows one the moment it is made. */
export async function readSignals(database: Database, contestIds: string[]): Promise<Signal[]> {
  const ruledAs = (ruled: string) =>
    sql<number>`(select count(*) ${RULED_POSITIONS} and ruled = ${ruled})`;
  const rows = await database
    .selectFrom('signals')
    .select(['id', 'contestId', 'account', 'raisedAt'])
    .select([
      sql<number>`cardinality(positions)`.as('ballots'),
      ruledAs('excluded').as('excluded'),
      ruledAs('dismissed').as('dismissed'),
      sql<boolean | null>`case when address_tag is not null
        then address_tag in (select address_tag from address_blocks) end`.as('blocked'),
    ])
    .where('contestId', '=', sql<string>`any(${contestIds}::text[])`)
    // A void fight counts for nothing, so its signals need no ruling.
    .where(
      sql<boolean>`not exists (select from voided_fights where fight_id = account->>'fightId')`,
    )
    .orderBy('ballots', 'desc')
    .orderBy('id')
    .execute();
  return rows.map(({ account, raisedAt, ...row }) => ({
    ...account,
    ...row,
    status: statusOf(row.ballots, row.excluded, row.dismissed),
    raisedAt: raisedAt.toISOString(),
  }));
}

export function signalById(database: Database, id: string) {
  return database.selectFrom('signals').selectAll().where('id', '=', id).executeTakeFirst();
}

/** The ballots at these positions, and whether each stands excluded. */
export function ballotsAt(database: Database, contestId: string, positions: number[]) {
  return database
    .selectFrom('ballots')
    .leftJoin('ruledBallots', (join) =>
      join
        .onRef('ruledBallots.contestId', '=', 'ballots.contestId')
        .onRef('ruledBallots.position', '=', 'ballots.position'),
    )
    .select(['ballotId', 'fightId', 'choice', 'ruled'])
    .where('ballots.contestId', '=', contestId)
    .where('ballots.position', '=', sql<number>`any(${positions}::integer[])`)
    .orderBy('ballots.position')
    .execute();
}

export async function markReviewed(database: Database, id: string): Promise<void> {
  await database.updateTable('signals').set({ reviewed: true }).where('id', '=', id).execute();
}

/** False if another worker, or a moderator, came first. */
export async function claimHold(database: Database, id: string, from: number, to: number) {
  const claimed = await database
    .updateTable('signals')
    .set({ heldThrough: to })
    .where((where) => where.and({ id, heldThrough: from, reviewed: false }))
    .returning('id')
    .executeTakeFirst();
  return claimed !== undefined;
}

export async function setBlocked(
  database: Database,
  block: { day: string; addressTag: string },
  blocked: boolean,
): Promise<void> {
  if (blocked) {
    const insert = database.insertInto('addressBlocks').values(block);
    await insert.onConflict((conflict) => conflict.doNothing()).execute();
  } else {
    await database.deleteFrom('addressBlocks').where('addressTag', '=', block.addressTag).execute();
  }
}
