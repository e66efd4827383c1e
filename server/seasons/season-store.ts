import { sql } from 'kysely';
import { Refusal } from '../../shared/platform/errors.ts';
import type { Matchup } from '../../shared/seasons/chooser.ts';
import type { Plan } from '../../shared/seasons/plan.ts';
import type { Database, Transaction } from '../platform/database/database.ts';

const seasonsOf = (database: Database) =>
  database
    .selectFrom('seasons')
    .innerJoin('seasonPlans', 'seasonId', 'id')
    .selectAll('seasons')
    .select('plan');

/** Real seasons before the sample, and the newest first. */
export function listSeasons(database: Database) {
  return seasonsOf(database).orderBy('sample').orderBy('createdAt', 'desc').execute();
}

export type Season = Awaited<ReturnType<typeof listSeasons>>[number];

export const noSuchSeason = (id: string) => new Refusal('not-found', `There is no season ${id}.`);

export async function readSeason(database: Database, id: string): Promise<Season> {
  const season = await seasonsOf(database).where('id', '=', id).executeTakeFirst();
  if (!season) throw noSuchSeason(id);
  return season;
}

/** To the public, a draft does not exist. */
export async function readPublicSeason(database: Database, id: string): Promise<Season> {
  const season = await readSeason(database, id);
  if (season.status === 'draft') throw noSuchSeason(id);
  return season;
}

/** Without the plan, for those who ask often. */
export function seasonState(database: Database, id: string) {
  return database.selectFrom('seasons').selectAll().where('id', '=', id).executeTakeFirst();
}

/** `doing` ends the refusal: "only a draft can …". */
export function requireDraft(season: Season, doing: string): Season {
  const { id, status } = season;
  if (status === 'draft') return season;
  throw new Refusal('conflict', `Season ${id} is ${status}, and only a draft can ${doing}.`);
}

/** Opening and deleting take the same lock, so nothing can change a season that has begun. */
export async function lockDraft(transaction: Transaction, id: string, doing = 'change') {
  const row = transaction.selectFrom('seasons').select('id').where('id', '=', id);
  // If the draft was deleted during the wait, a new one of its id would be read without its lock.
  if (!(await row.forNoKeyUpdate().executeTakeFirst())) throw noSuchSeason(id);
  return requireDraft(await readSeason(transaction, id), doing);
}

/**
 * Its files stay, since they are stored by hash and other contests may have them too. A generation
 * that is running finds its row gone, and so calls no more and saves nothing.
 */
export async function deleteDraft(transaction: Transaction, id: string): Promise<Season> {
  const draft = await lockDraft(transaction, id, 'be deleted');
  for (const table of ['generations', 'outputs', 'seasonPlans'] as const) {
    await transaction.deleteFrom(table).where('seasonId', '=', id).execute();
  }
  await transaction.deleteFrom('seasons').where('id', '=', id).execute();
  return draft;
}

/** Makes a draft, unless a season has this id already. Says whether it did. */
export async function addDraft(transaction: Transaction, plan: Plan, now: number, sample = false) {
  const added = await transaction
    .insertInto('seasons')
    .values({ id: plan.id, status: 'draft', sample })
    .onConflict((conflict) => conflict.doNothing())
    .returning('id')
    .executeTakeFirst();
  if (!added) return false;
  await transaction
    .insertInto('seasonPlans')
    .values({ seasonId: plan.id, plan: JSON.stringify(plan), createdAt: new Date(now) })
    .execute();
  return true;
}

export async function replacePlan(transaction: Transaction, plan: Plan): Promise<void> {
  await transaction
    .updateTable('seasonPlans')
    .set({ plan: JSON.stringify(plan) })
    .where('seasonId', '=', plan.id)
    .execute();
}

/** Pairs every two outputs of a prompt. A failure meets nobody. Gives the number of pairs. */
export async function markOpen(transaction: Transaction, id: string, now: number): Promise<number> {
  const { numAffectedRows } = await sql`
    insert into matchups (id, season_id, prompt_id, first, second)
    select 'm' || left(md5(gen_random_uuid()::text), 16), season_id, prompt_id,
      one.competitor, other.competitor
    from outputs one join outputs other using (season_id, prompt_id)
    where season_id = ${id} and one.competitor < other.competitor collate "C"
      and one.failure is null and other.failure is null`.execute(transaction);
  await transaction
    .updateTable('seasons')
    .set({ status: 'open', liveAt: new Date(now) })
    .where('id', '=', id)
    .execute();
  return Number(numAffectedRows);
}

/** Waits for the lock that ballots and rulings take, so each falls wholly before or after. */
export async function markClosed(database: Database, id: string, now: number): Promise<void> {
  await database
    .updateTable('seasons')
    .set({
      status: 'closed',
      closedAt: new Date(now),
      finalPosition: sql`last_position`,
      revision: sql`revision + 1`,
    })
    .where('id', '=', id)
    .where('status', '=', 'open')
    .execute();
}

const matchupRows = (database: Database, seasonId: string) =>
  database
    .selectFrom('matchups')
    .select(['id', 'promptId', 'first', 'second'])
    .where('seasonId', '=', seasonId);

export function matchupsOf(database: Database, seasonId: string): Promise<Matchup[]> {
  return matchupRows(database, seasonId).orderBy('id').execute();
}

/** Those that no moderator has voided. */
export function matchupsInPlay(database: Database, seasonId: string): Promise<Matchup[]> {
  const voided = database.selectFrom('voidedFights').select('fightId');
  return matchupRows(database, seasonId).where('id', 'not in', voided).execute();
}

/** Closed seasons whose bundle is still to be published. */
export function seasonsToFreeze(database: Database): Promise<Season[]> {
  const published = database.selectFrom('bundles').select('chain');
  return seasonsOf(database)
    .where('status', '=', 'closed')
    .where(sql`'season-' || id`, 'not in', published)
    .execute();
}

/** Newest first. */
export function openedSeasons(database: Database) {
  return database
    .selectFrom('seasons')
    .select(['id', 'sample', sql<boolean>`status = 'closed'`.as('closed')])
    .where('status', '<>', 'draft')
    .orderBy('liveAt', 'desc')
    .execute();
}
