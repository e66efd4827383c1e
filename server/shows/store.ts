import { sql, type Updateable } from 'kysely';
import { Refusal } from '../../shared/platform/errors.ts';
import { MINUTE } from '../../shared/platform/time.ts';
import type { RunningShow } from '../../shared/shows/protocol.ts';
import { lastRulingIn } from '../ballots/record.ts';
import { firstTakedown, noteOf } from '../fights/takedowns/store.ts';
import type { Database, Tables, Transaction } from '../platform/database/database.ts';
import type { Round, Show } from './tables.ts';

export interface ShowState {
  show: Show;
  /** In the order of play. */
  rounds: Round[];
}

export const noSuchShow = () => new Refusal('not-found', 'There is no such show.');

/** For a row of `show_rounds`: the takedown of the round, or of the duel that it borrowed. */
export const ROUND_TAKEDOWN = firstTakedown(sql`origin`, sql`builds -> 'a' ->> 'source'`);

function roundsQuery(database: Database) {
  return database
    .selectFrom('showRounds')
    .select(['id', 'showId', 'origin', 'slot', 'prompt', 'kind', 'guess', 'status', 'failure'])
    .select(['builds', 'key', 'nonce', 'commitment', 'sealedHash', 'number', 'makers'])
    .select(['byRoster', 'suggested', 'creditedPlayer'])
    .select(['practice', 'retries', 'retryAt', 'openedAt', 'closesAt', 'lastPosition'])
    .select(
      sql<boolean>`exists (select from voided_fights where fight_id = show_rounds.id)`.as('voided'),
    )
    .select(noteOf(ROUND_TAKEDOWN).as('takenDown'))
    .orderBy('number')
    .orderBy('slot');
}

export const roundsOf = (database: Database, showId: string): Promise<Round[]> =>
  roundsQuery(database).where('showId', '=', showId).execute();

/** The rounds that roster models still have to answer. After a rehearsal's finale, the show is yet to come. */
export function roundsToMake(database: Database): Promise<Round[]> {
  const toCome = database
    .selectFrom('shows')
    .select('id')
    .where(sql<boolean>`status = 'live' or (rehearsal and code is not null)`);
  return roundsQuery(database)
    .where('status', '=', 'building')
    .where('showId', 'in', toCome)
    .execute();
}

/** The rounds of these runs that are not made yet, or that failed. */
export function unmadeRounds(database: Database, runs: Pick<Show, 'id'>[]): Promise<Round[]> {
  return roundsQuery(database)
    .where('showId', '=', sql<string>`any(${runs.map(({ id }) => id)}::text[])`)
    .where('status', 'in', ['building', 'failed'])
    .execute();
}

export const findRun = (database: Database, id: string): Promise<Show | undefined> =>
  database.selectFrom('shows').selectAll().where('id', '=', id).executeTakeFirst();

/** A show's latest run, with its rounds. */
export async function latestState(database: Database, series: string, { lock = false } = {}) {
  const show = await database
    .selectFrom('shows')
    .selectAll()
    .where('series', '=', series)
    .orderBy('serial', 'desc')
    .limit(1)
    .$if(lock, (query) => query.forNoKeyUpdate())
    .executeTakeFirst();
  if (!show) throw noSuchShow();
  return { show, rounds: await roundsOf(database, show.id) };
}

/** Each show's latest run, newest first. */
export function latestRuns(database: Database, limit: number): Promise<Show[]> {
  return database
    .selectFrom('shows')
    .selectAll()
    .where('serial', 'in', sql<number>`(select max(serial) from shows group by series)`)
    .orderBy('serial', 'desc')
    .limit(limit)
    .execute();
}

const FOLLOWED = [
  'id',
  'series',
  'hostKey',
  'step',
  'endsAt',
  lastRulingIn('shows').as('ruled'),
] as const;

/** The runs whose codes work, each with the number of its last ruling. */
export function workingRuns(database: Database, now: number) {
  return database
    .selectFrom('shows')
    .select(FOLLOWED)
    .select(sql<string>`code`.as('code'))
    .where('code', 'is not', null)
    .where('endsAt', '>', new Date(now))
    .execute();
}
export type WorkingRun = Awaited<ReturnType<typeof workingRuns>>[number];

/** The runs that closed with a round played, and so have a record. */
export const finishedRuns = (database: Database) =>
  database.selectFrom('shows').where('status', '=', 'closed').where('liveAt', 'is not', null);

export const IS_LISTED = sql<boolean>`listed and not rehearsal`;

export async function hasListedResults(database: Database): Promise<boolean> {
  const listed = finishedRuns(database).select('id').where(IS_LISTED).limit(1);
  return (await listed.executeTakeFirst()) !== undefined;
}

/** As many as a front page has room for. */
const RUNNING_SHOWN = 2;

/** A lobby that nobody has entered for this long is not in use. */
const LOBBY_IN_USE_MS = 30 * MINUTE;

/**
 * A show may be made weeks ahead, so its code is given out only once it has begun or its lobby is in
 * use. A code shows nicknames beside scores, so that of a show with nicknames is never given out.
 */
export function runningShows(
  database: Database,
  now: number,
): Promise<(RunningShow & { runsUntil: Date })[]> {
  const lobbyInUseUntil = sql`(
    select coalesce(max(joined_at), '-infinity') + ${LOBBY_IN_USE_MS} * interval '1 millisecond'
    from show_players where show_id = shows.id)`;
  const runsUntil = sql<Date>`
    least(ends_at, case when live_at is null then ${lobbyInUseUntil} end)`;
  return database
    .selectFrom('shows')
    .select(['title', sql<string>`code`.as('code'), runsUntil.as('runsUntil')])
    .where(IS_LISTED)
    .where('status', '=', 'live')
    .where('doorOpen', '=', true)
    .where('nicknames', '=', false)
    .where('code', 'is not', null)
    .where(runsUntil, '>', new Date(now))
    .orderBy(sql`live_at desc nulls last, serial desc`)
    .limit(RUNNING_SHOWN)
    .execute();
}

/** One finished run, in the shape that `workingRuns` gives. */
export const finishedRun = (database: Database, id: string) =>
  finishedRuns(database).select(FOLLOWED).where('id', '=', id).executeTakeFirst();

/** Deletes a run in which no round opened, and which so has no record. Says whether it did. */
export async function forgetIfUnplayed(transaction: Transaction, id: string): Promise<boolean> {
  if ((await findRun(transaction, id))?.liveAt !== null) return false;
  for (const table of ['showPlayers', 'showRounds'] as const) {
    await transaction.deleteFrom(table).where('showId', '=', id).execute();
  }
  await transaction.deleteFrom('shows').where('id', '=', id).execute();
  return true;
}

/** The real runs of these shows that have a record, oldest first. */
export function recordsOf(database: Database, shows: Pick<Show, 'series'>[]) {
  return finishedRuns(database)
    .select(['id', 'series'])
    .where('series', '=', sql<string>`any(${shows.map(({ series }) => series)}::text[])`)
    .where('rehearsal', '=', false)
    .orderBy('serial')
    .execute();
}

/** Also moves the show on a step, which makes any batch of picks on its way be judged again. */
export async function updateShow(
  transaction: Transaction,
  id: string,
  change: Updateable<Tables['shows']> = {},
): Promise<void> {
  await transaction
    .updateTable('shows')
    .set({ ...change, step: sql`step + 1` })
    .where('id', '=', id)
    .execute();
}

export async function updateRound(
  transaction: Transaction,
  id: string,
  change: Updateable<Tables['showRounds']>,
): Promise<void> {
  await transaction.updateTable('showRounds').set(change).where('id', '=', id).execute();
}

/** What another hub, whose clock may be a little out, has stored on an open round. */
export async function latestBallots(transaction: Transaction, { show, rounds }: ShowState) {
  const after = Math.max(0, ...rounds.map(({ lastPosition }) => lastPosition ?? 0));
  const open = rounds.find(({ status }) => status === 'opened');
  const { rows } = await sql<{ lastInTime: Date | null; anyLate: boolean | null }>`
    select max(cast_at) filter (where reason is distinct from 'locked') as last_in_time,
      bool_or(reason = 'locked') as any_late
    from ballots
    where contest_id = ${show.id} and position > ${after} and fight_id = ${open?.id}`.execute(
    transaction,
  );
  return { lastInTime: rows[0]?.lastInTime?.getTime() ?? 0, anyLate: rows[0]?.anyLate ?? false };
}

export async function namesInShows(database: Database): Promise<string[]> {
  const { rows } = await sql<{ model: string }>`
    select distinct entry.value ->> 'model' as model
    from show_rounds, jsonb_each(builds::jsonb) as entry`.execute(database);
  return rows.map(({ model }) => model);
}
