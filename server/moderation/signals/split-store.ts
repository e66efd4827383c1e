// The detector counts every ballot. A moderator needs the split as the rulings so far leave it.
import { sql } from 'kysely';
import type { Signal } from '../../../shared/moderation/signals/protocol.ts';
import type { Database } from '../../platform/database/database.ts';
import type { WatchedContest } from './watch-store.ts';

/** Whether a ballot chose its pair's `a`, whichever side that was shown on. */
const CHOSE_A = sql`((choice = 'a') <> flipped)`;

/** `not in` is never planned as a join, so it reads the contest's exclusions only once. */
const stands = (contestId: string) => sql`position not in (
  select position from ruled_ballots where contest_id = ${contestId} and ruled = 'excluded')`;

/** The pairs of a contest with the picks that count in each, and the position they follow. */
function countingIn({ kind, id }: Pick<WatchedContest, 'kind' | 'id'>) {
  if (kind === 'edition') {
    return sql`start as (select 0 as after), counting as (
      select fight_id, one.model as a, other.model as b, tallies.a as for_a, tallies.b as for_b
      from tallies join fights on fights.id = fight_id
      join builds one using (fight_id) join builds other using (fight_id)
      where edition_id = ${id} and one.side = 'a' and other.side = 'b')`;
  }
  if (kind === 'show') {
    return sql`start as (select 0 as after), counting as (
      select fight_id, '' as a, '' as b,
        count(*) filter (where choice = 'a') as for_a, count(*) filter (where choice = 'b') as for_b
      from ballots
      where contest_id = ${id} and reason is null and ${stands(id)}
      group by fight_id)`;
  }
  // A season is read from its end, as far back as it was examined.
  return sql`start as (select coalesce((
      select position from ballots where contest_id = ${id} and cast_at < (
        select (activity->0->'timeline'->>'startAt')::timestamptz
        from examinations where contest_id = ${id})
      order by position desc limit 1), 0) as after), counting as (
    select fight_id, first as a, second as b,
      count(*) filter (where ${CHOSE_A} and ${stands(id)}) as for_a,
      count(*) filter (where not ${CHOSE_A} and ${stands(id)}) as for_b
    from ballots join matchups on matchups.id = fight_id
    where contest_id = ${id} and position > (select after from start)
      and reason is null and choice in ('a', 'b')
    group by fight_id, first, second)`;
}

interface Row {
  id: string;
  /** The picks that count on the signal's question, then the group's, then those in both. */
  allFor: number;
  allAgainst: number;
  ownFor: number;
  ownAgainst: number;
  bothFor: number;
  bothAgainst: number;
}

/** By signal. It is one statement, so that a ruling shows in all of its figures or in none. */
export async function standingSplits(
  database: Database,
  contest: Pick<WatchedContest, 'kind' | 'id'>,
) {
  const { rows } = await sql<Row>`
    with ${countingIn(contest)}, asked as (
      select id, fight_id, for_a, for_b, account->>'fightId' is not null or a = backed as a_is_for
      from signals
      cross join coalesce(competitor, account->>'competitor') as backed
      join counting on coalesce(account->>'fightId' = fight_id, backed in (a, b))
      where contest_id = ${contest.id} and fight_id not in (select fight_id from voided_fights)
    ), everyone as (
      select id, sum(case when a_is_for then for_a else for_b end)::integer as all_for,
        sum(case when a_is_for then for_b else for_a end)::integer as all_against
      from asked group by id
    ), members as (
      select id, ${CHOSE_A} = a_is_for as backs,
        ${stands(contest.id)} and position > (select after from start) as counts
      from signals cross join unnest(positions) as position
      join ballots using (contest_id, position) join asked using (id, fight_id)
      where contest_id = ${contest.id})
    select id, all_for, all_against,
      count(*) filter (where backs) as own_for, count(*) filter (where not backs) as own_against,
      count(*) filter (where backs and counts) as both_for,
      count(*) filter (where not backs and counts) as both_against
    from everyone left join members using (id)
    group by id, all_for, all_against`.execute(database);
  return new Map(rows.map((row) => [row.id, splitsOf(row)]));
}

function splitsOf(row: Row): Signal['splits'] {
  const group = { for: row.ownFor, against: row.ownAgainst };
  const without = { for: row.allFor - row.bothFor, against: row.allAgainst - row.bothAgainst };
  return {
    group,
    with: { for: without.for + group.for, against: without.against + group.against },
    without,
  };
}
