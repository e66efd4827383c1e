import { sql, type Generated } from 'kysely';
import type { Ruling } from '../../../shared/ballots/rulings.ts';
import { GROUP_BALLOTS } from '../../../shared/moderation/signals/groups.ts';
import type {
  Account,
  Activity,
  Effect,
  Venue,
  Signal,
  StandingRuling,
} from '../../../shared/moderation/signals/protocol.ts';
import type { FoundSignal, Report } from '../../../shared/moderation/signals/report.ts';
import { listedVenues } from '../../../shared/moderation/signals/venues.ts';
import { IS_HELD, ruledAt } from '../../ballots/rulings/store.ts';
import { withLock, type Database, type Json } from '../../platform/database/database.ts';
import { storedExamination } from './watch-store.ts';

declare module '../../platform/changes.ts' {
  interface Topics {
    signals: true;
  }
}

declare module '../../platform/database/database.ts' {
  interface Tables {
    signals: Omit<FoundSignal, 'account'> & {
      contestId: string;
      account: Json<Account>;
      raisedAt: Date;
      effect: Json<Effect> | null;
      /** The last position that was held automatically. */
      heldThrough: Generated<number>;
      /** A moderator has restored or dismissed it, so it is never held automatically again. */
      reviewed: Generated<boolean>;
      /** The numbers of the rulings that moderators made from it. */
      rulings: Generated<number[]>;
    };
    examinations: {
      contestId: string;
      lastPosition: number;
      activity: Json<Activity[]>;
      rooms: Json<Venue[]>;
    };
  }
}

/** A signal's ballots, each with how it stands. */
const MEMBERS = sql`unnest(signals.positions) as members (position)
  left join ${ruledAt('signals.contestId', 'members.position')} as standing on true`;

/** For a row of `signals`: those of its ballots that have been ruled on. */
export const RULED_POSITIONS = sql`from ${MEMBERS}
  where ruled is not null and exists (select from ruled_ballots where contest_id = signals.contest_id)`;

/** For a row of `ruled_ballots`: the number of the moderator's ruling that it stands under. */
const RULING = sql<number | null>`
  case when not ${IS_HELD} then coalesce(excluded_by, dismissed_by) end`;

/** A signal's `shown`. It ignores holds, since one may come between any look and any ruling. */
const shownThrough = (last?: number) => sql<string>`(
  select max(members.position) || '-' || left(md5(
    string_agg(concat(members.position, ':', ${RULING}), ' ' order by members.position)), 12)
  from ${MEMBERS}
  where members.position <= coalesce(${last ?? null}::integer, members.position))`;

/** A slow worker's older report never replaces a newer one. Says whether this one was stored. */
export function saveReport(
  database: Database,
  { contestId, lastPosition, now }: { contestId: string; lastPosition: number; now: number },
  { activity, signals, rooms }: Report,
): Promise<boolean> {
  return withLock(database, 'signals', async (transaction) => {
    // A season is examined two days back, but its cap can first touch a venue long after that.
    const earlier = (await storedExamination(transaction, contestId)).rooms;
    const examination = {
      lastPosition,
      activity: JSON.stringify(activity),
      rooms: JSON.stringify(listedVenues([...earlier, ...rooms])),
    };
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
    for (const { id, period, addressTag, competitor, positions, account } of signals) {
      await sql`
        insert into signals
          (id, contest_id, period, address_tag, competitor, positions, account, raised_at)
        select ${id}, ${contestId}, period, ${addressTag}, ${competitor}, ${positions}::integer[],
          ${JSON.stringify(account)}::json, ${new Date(now)}::timestamptz
        from voter_secrets where period = ${period}
        on conflict (id) do update
        set account = excluded.account, address_tag = excluded.address_tag,
          competitor = excluded.competitor, positions = array(
            select unnest(excluded.positions) union select position ${RULED_POSITIONS})
        `.execute(transaction);
    }
    return true;
  });
}

const ruledAs = (ruled: 'excluded' | 'dismissed') =>
  sql<number>`(select count(*) ${RULED_POSITIONS} and ruled = ${ruled})`.as(ruled);
const COUNTS = [
  sql<number>`cardinality(positions)`.as('ballots'),
  ruledAs('excluded'),
  ruledAs('dismissed'),
] as const;

/** A ruled group opens again once it has grown enough to be news: a dismissed one, by half. */
function statusOf(counts: Pick<Signal, 'ballots' | 'excluded' | 'dismissed'>): Signal['status'] {
  const { ballots, excluded, dismissed } = counts;
  const unruled = ballots - excluded - dismissed;
  if (unruled === ballots || unruled >= Math.max(GROUP_BALLOTS, dismissed / 2)) return 'open';
  return excluded >= dismissed ? 'excluded' : 'dismissed';
}

const STANDING_RULINGS = sql<StandingRuling[]>`(
  select coalesce(json_agg(json_build_object('number', number, 'kind', kind, 'author', author,
    'reason', reason, 'madeAt', made_at, 'ballots', ballots) order by number), '[]')
  from (select ${RULING} as number, count(*) as ballots ${RULED_POSITIONS} group by 1) as standing
  join rulings using (number))`;

/** Largest first. Rulings are read as they stand, so a signal shows one the moment it is made. */
export async function readSignals(database: Database, contestId: string): Promise<Signal[]> {
  const rows = await database
    .selectFrom('signals')
    .select(['id', 'contestId', 'account', 'raisedAt', 'effect', ...COUNTS])
    .select([
      sql<number>`(select count(*) ${RULED_POSITIONS} and ${IS_HELD})`.as('held'),
      STANDING_RULINGS.as('rulings'),
      shownThrough().as('shown'),
      sql<boolean | null>`case when address_tag is not null
        then address_tag in (select address_tag from address_blocks) end`.as('blocked'),
    ])
    .where('contestId', '=', contestId)
    // A void fight counts for nothing, so its signals need no ruling.
    .where(
      sql<boolean>`not exists (select from voided_fights where fight_id = account->>'fightId')`,
    )
    .orderBy('ballots', 'desc')
    .orderBy('id')
    .execute();
  return rows.map(({ account, raisedAt, rulings, ...row }) => ({
    ...account,
    ...row,
    status: statusOf(row),
    rulings: rulings.map((ruling) => ({
      ...ruling,
      madeAt: new Date(ruling.madeAt).toISOString(),
    })),
    raisedAt: raisedAt.toISOString(),
  }));
}

/** The signal's `shown` covers the group as far as the position `through`. */
export function signalById(database: Database, id: string, through?: number) {
  const query = database.selectFrom('signals').selectAll().where('id', '=', id);
  return query
    .$if(through !== undefined, (row) => row.select(shownThrough(through).as('shown')))
    .executeTakeFirst();
}

/** A signal that outgrows a moderator's ruling is news again, so its alert gets a new key. */
export async function alertKeyOf(database: Database, id: string): Promise<string> {
  const ruled = await database
    .selectFrom('signals')
    .select(['rulings', ...COUNTS])
    .where('id', '=', id)
    .where(sql<boolean>`rulings <> '{}'`)
    .executeTakeFirst();
  const outgrown = ruled && ruled.excluded + ruled.dismissed > 0 && statusOf(ruled) === 'open';
  return outgrown ? `signal:${id}:${ruled.rulings.at(-1)}` : `signal:${id}`;
}

/** The ballots at these positions, and how each stands. */
export function ballotsAt(database: Database, contestId: string, positions: number[]) {
  return database
    .selectFrom('ballots')
    .leftJoin(ruledAt('ballots.contestId', 'ballots.position').as('standing'), (join) =>
      join.onTrue(),
    )
    .select(['ballotId', 'ballots.position', 'fightId', 'networkKey', 'ruled'])
    .select([IS_HELD.as('held'), RULING.as('ruling')])
    .where('ballots.contestId', '=', contestId)
    .where('ballots.position', '=', sql<number>`any(${positions}::integer[])`)
    .orderBy('ballots.position')
    .execute();
}

export async function noteRuling(database: Database, id: string, { number, kind }: Ruling) {
  await database
    .updateTable('signals')
    .set({
      rulings: sql`rulings || ${number}::integer`,
      reviewed: sql`reviewed or ${kind !== 'exclude'}`,
    })
    .where('id', '=', id)
    .execute();
}

export async function noteHold(database: Database, id: string, heldThrough: number) {
  await database.updateTable('signals').set({ heldThrough }).where('id', '=', id).execute();
}

export async function signalIdsOf(database: Database, contestId: string): Promise<string[]> {
  const query = database.selectFrom('signals').select('id').where('contestId', '=', contestId);
  return (await query.execute()).map(({ id }) => id);
}

export async function saveEffect(database: Database, id: string, found: Effect) {
  const effect = JSON.stringify(found);
  await database.updateTable('signals').set({ effect }).where('id', '=', id).execute();
}
