import { sql } from 'kysely';
import type { BySide } from '../../shared/editions/sides.ts';
import type { Database, Transaction } from '../platform/database/database.ts';
import type { Ballot, Contest } from './tables.ts';

export type Tallies = Map<string, BySide<number>>;
export const NO_PICKS: BySide<number> = { a: 0, b: 0 };

export const CONTEST_TABLES = { edition: 'editions', season: 'seasons' } as const;

/** Closing updates this same row, so a batch falls wholly before the close or wholly after. */
export function lockContest(transaction: Transaction, { kind, id }: Contest) {
  return transaction
    .selectFrom(CONTEST_TABLES[kind])
    .select(['status', 'liveAt', 'lastPosition'])
    .where('id', '=', id)
    .forNoKeyUpdate()
    .executeTakeFirstOrThrow();
}

export function ballotsByPickHash(database: Database, pickHashes: string[]) {
  return database
    .selectFrom('ballots')
    .select(['pickHash', 'ballotId', 'reason'])
    .where('pickHash', '=', sql<string>`any(${pickHashes}::text[])`)
    .execute();
}

export function firstBallotsOf(database: Database, voterKeys: string[]) {
  return database
    .selectFrom('ballots')
    .select(['fightId', 'voterKey'])
    .where('voterKey', '=', sql<string>`any(${voterKeys}::text[])`)
    .where('reason', 'is', null)
    .execute();
}

/** Adds ballots that follow on from the contest's last position, under that contest's lock. */
export async function appendBallots(transaction: Transaction, contest: Contest, ballots: Ballot[]) {
  if (ballots.length === 0) return;
  const column = (name: keyof Ballot) => ballots.map((ballot) => ballot[name]);
  await sql`
    with added as (
      insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, flipped,
        voter_key, reason, cast_at, via, elapsed_ms)
      select ${contest.id}, * from unnest(
        ${column('position')}::integer[], ${column('ballotId')}::text[],
        ${column('pickHash')}::text[], ${column('fightId')}::text[], ${column('choice')}::text[],
        ${column('flipped')}::boolean[], ${column('voterKey')}::text[], ${column('reason')}::text[],
        ${column('castAt')}::timestamptz[], ${column('via')}::text[],
        ${column('elapsedMs')}::integer[])
      returning fight_id, choice, reason
    ), tallied as (
      insert into tallies (fight_id, a, b)
      select fight_id, count(*) filter (where choice = 'a'), count(*) filter (where choice = 'b')
      from added where reason is null and ${contest.kind === 'edition'} group by fight_id
      on conflict (fight_id) do update set a = tallies.a + excluded.a, b = tallies.b + excluded.b
    )
    update ${sql.table(CONTEST_TABLES[contest.kind])}
    set last_position = last_position + ${ballots.length},
      revision = revision + (select count(*) from added where reason is null)
    where id = ${contest.id}`.execute(transaction);
}

export async function talliesOf(database: Database, fightIds: string[]): Promise<Tallies> {
  const rows = await database
    .selectFrom('tallies')
    .selectAll()
    .where('fightId', '=', sql<string>`any(${fightIds}::text[])`)
    .execute();
  return new Map(rows.map(({ fightId, a, b }) => [fightId, { a, b }]));
}
