import { sql, type RawBuilder } from 'kysely';
import type { PresentReason } from '../../../shared/ballots/counting.ts';
import type { Ruling } from '../../../shared/ballots/rulings.ts';
import type { Database, Json, Tables, Transaction } from '../../platform/database/database.ts';
import type { Contest } from '../contest.ts';

/** The author of the rulings that no moderator made. No account's name has a space. */
export const AUTOMATIC = 'automatic hold';

/** Whether a row of `ruled_ballots` was excluded automatically, with no moderator's ruling yet. */
export const IS_HELD = sql<boolean>`
  coalesce(excluded_by in (select number from rulings where author = ${AUTOMATIC}), false)`;

/**
 * A ballot's row of `ruled_ballots`, to be joined. Statistics know nothing of a young contest, so a
 * plain join may be planned for a few rows and take the square of thousands. This is always one lookup.
 */
export const ruledAt = (contestId: string, position: string) => sql<
  Pick<Tables['ruledBallots'], 'ruled'>
>`lateral (
  select ruled, excluded_by, dismissed_by from ruled_ballots
  where contest_id = ${sql.ref(contestId)} and position = ${sql.ref(position)} offset 0)`;

/** Why a row of `ballots` does not count now. It costs the same however many rulings there are. */
export const PRESENT_REASON = sql<PresentReason | null>`coalesce(
  reason,
  (select 'void' from voided_fights where fight_id = ballots.fight_id),
  (select ruled from ruled_ballots where ruled = 'excluded'
    and contest_id = ballots.contest_id and position = ballots.position))`;

declare module '../../platform/database/database.ts' {
  interface Tables {
    /** The record. Rows are only ever added, and the next two tables follow from them. */
    rulings: Omit<Ruling, 'ballotIds' | 'networkKey' | 'madeAt'> & {
      ballotIds: Json<string[]>;
      networkKey: string | null;
      madeAt: Date;
    };
    ruledBallots: {
      contestId: string;
      position: number;
      ruled: 'excluded' | 'dismissed';
      /**
       * The numbers of the rulings that excluded the ballot and that dismissed a signal about it.
       * Both are kept, so that undoing an exclusion brings back an earlier dismissal.
       */
      excludedBy: number | null;
      dismissedBy: number | null;
    };
    /** `ownRuling` is the number of a moderator's void that was no part of a takedown. */
    voidedFights: { fightId: string; ownRuling: number | null };
  }
}

/** The rulings whose number is above `after`, in order. */
export async function readRulings(
  database: Database,
  { contestId, after = 0, most }: { contestId?: string; after?: number; most?: number } = {},
): Promise<Ruling[]> {
  const rows = await database
    .selectFrom('rulings')
    .selectAll()
    .where('number', '>', after)
    .$if(contestId !== undefined, (query) => query.where('contestId', '=', contestId ?? ''))
    .orderBy('number')
    .limit(most ?? null)
    .execute();
  return rows.map(({ networkKey, ...row }) => ({
    ...row,
    madeAt: row.madeAt.toISOString(),
    ...(networkKey && { networkKey }),
  }));
}

/** The vouches that stand, oldest first. */
export async function standingVouches(database: Database, contestId: string) {
  const rulings = await database
    .selectFrom('rulings')
    .select(['kind', 'networkKey', 'author', 'reason', 'madeAt'])
    .where('contestId', '=', contestId)
    .where('networkKey', 'is not', null)
    .orderBy('number')
    .$narrowType<{ networkKey: string }>()
    .execute();
  const latest = new Map(rulings.map((ruling) => [ruling.networkKey, ruling]));
  return [...latest.values()].flatMap(({ kind, madeAt, ...ruling }) =>
    kind === 'vouch' ? { ...ruling, madeAt: madeAt.toISOString() } : [],
  );
}

export const vouchedNetworks = async (database: Database, contestId: string) =>
  new Set((await standingVouches(database, contestId)).map(({ networkKey }) => networkKey));

export async function hasNetwork(database: Database, contestId: string, networkKey: string) {
  const ballots = database.selectFrom('ballots').select('position').limit(1);
  const query = ballots.where((where) => where.and({ contestId, networkKey }));
  return (await query.executeTakeFirst()) !== undefined;
}

export async function excludedPositions(database: Database, contestId: string) {
  const { positions } = await database
    .selectFrom('ruledBallots')
    .select(sql<number[]>`coalesce(json_agg(position), '[]')`.as('positions'))
    .where((where) => where.and({ contestId, ruled: 'excluded' }))
    .executeTakeFirstOrThrow();
  return positions;
}

export async function restoredBallotIds(database: Database, contestId: string) {
  const restorals = await database
    .selectFrom('rulings')
    .select('ballotIds')
    .where((where) => where.and({ contestId, kind: 'restore' }))
    .execute();
  return new Set(restorals.flatMap(({ ballotIds }) => ballotIds));
}

/** The number of the latest ruling, or 0 if there is none. */
export async function lastRulingNumber(database: Database, contestId?: string): Promise<number> {
  const { last } = await database
    .selectFrom('rulings')
    .select(sql<number>`coalesce(max(number), 0)`.as('last'))
    .$if(contestId !== undefined, (query) => query.where('contestId', '=', contestId ?? ''))
    .executeTakeFirstOrThrow();
  return last;
}

export async function appendRuling(transaction: Transaction, contest: Contest, ruling: Ruling) {
  const { ballotIds, madeAt } = ruling;
  await transaction
    .insertInto('rulings')
    .values({ ...ruling, ballotIds: JSON.stringify(ballotIds), madeAt: new Date(madeAt) })
    .execute();
  const table = sql.table(contest.kind.table);
  await sql`update ${table} set revision = revision + 1 where id = ${contest.id}`.execute(
    transaction,
  );
}

export function findBallots(database: Database, ballotIds: string[], contestId?: string) {
  return database
    .selectFrom('ballots')
    .select(['contestId', 'position', 'ballotId'])
    .where('ballotId', '=', sql<string>`any(${ballotIds}::text[])`)
    .$if(contestId !== undefined, (query) => query.where('contestId', '=', contestId ?? ''))
    .execute();
}

/** Moves the tallies by exactly the ballots whose standing this ruling changes. */
export async function ruleOnBallots(
  transaction: Transaction,
  { number, kind, contestId }: Ruling,
  positions: number[],
): Promise<void> {
  // Neither the list nor `changed` is plainly joined, for the reason given at `ruledAt`.
  const listed = sql`${positions}::integer[]`;
  const named = sql`contest_id = ${contestId} and position = any(${listed})`;
  const mark = (ruled: 'excluded' | 'dismissed') => sql`
    insert into ruled_ballots (contest_id, position, ruled, ${sql.id(`${ruled}_by`)})
    select ${contestId}, *, ${ruled}, ${number}::integer from unnest(${listed})
    on conflict (contest_id, position)`;
  const moveTallies = (step: 1 | -1, change: RawBuilder<unknown>) => sql`
    with changed as (${change} returning position), moved as (
      select fight_id, count(*) filter (where choice = 'a') as a,
        count(*) filter (where choice = 'b') as b
      from changed, lateral (select fight_id, choice, reason from ballots
        where contest_id = ${contestId} and position = changed.position offset 0) as ballot
      where reason is null group by fight_id)
    update tallies set a = tallies.a + ${step} * moved.a, b = tallies.b + ${step} * moved.b
    from moved where tallies.fight_id = moved.fight_id`;

  const run = (statement: RawBuilder<unknown>) => statement.execute(transaction);
  if (kind === 'dismiss') await run(sql`${mark('dismissed')} do nothing`);
  if (kind === 'exclude') {
    await run(sql`update ruled_ballots set excluded_by = ${number} where ${named} and ${IS_HELD}`);
    const exclusion = sql`${mark('excluded')} do update
      set ruled = 'excluded', excluded_by = ${number} where ruled_ballots.ruled <> 'excluded'`;
    await run(moveTallies(-1, exclusion));
  }
  if (kind === 'restore') {
    await run(sql`delete from ruled_ballots where ${named} and ruled = 'dismissed'`);
    const lifting = sql`
      update ruled_ballots set ruled = 'dismissed', excluded_by = null where ${named}`;
    await run(moveTallies(1, lifting));
    await run(sql`delete from ruled_ballots where ${named} and dismissed_by is null`);
  }
}

export async function setVoided(transaction: Transaction, fightId: string, voided: boolean) {
  const change = voided
    ? sql`insert into voided_fights values (${fightId}) on conflict do nothing`
    : sql`delete from voided_fights where fight_id = ${fightId}`;
  await change.execute(transaction);
}

/** Marks a void as one that must outlast a takedown of its fight. */
export async function keepOwnVoid(transaction: Transaction, { fightId, number }: Ruling) {
  const query = transaction.updateTable('voidedFights').set({ ownRuling: number });
  await query.where('fightId', '=', fightId).execute();
}

export async function ownVoidOf(database: Database, fightId: string): Promise<Ruling | undefined> {
  const query = database.selectFrom('voidedFights').select('ownRuling');
  const number = (await query.where('fightId', '=', fightId).executeTakeFirst())?.ownRuling;
  return number ? (await readRulings(database, { after: number - 1, most: 1 }))[0] : undefined;
}
