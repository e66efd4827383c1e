// What the duels know of each roster model. Whatever could tell whose side is whose waits for the close.
import { sql } from 'kysely';
import { CARDS_TO_BENCH, QUOTA_SPENT } from '../../../shared/fights/making/limits.ts';
import { ARENA_FAILURE } from '../../../shared/outputs/failures.ts';
import type { Reliability } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Kind } from '../../../shared/outputs/kinds.ts';
import { readyModels } from '../../models/prices.ts';
import type { ProviderSources } from '../../models/providers/store.ts';
import type { CallContext } from '../../models/report.ts';
import type { Database } from '../../platform/database/database.ts';

const ATTEMPTS = sql`attempts
  join fights on fights.id = attempts.fight_id join editions on editions.id = fights.edition_id`;
const IS_OVER = sql`editions.status in ('closed', 'abandoned')`;

/**
 * Each roster model with its real fights so far, those still being built included. Moderators see
 * each side's cost, so a bill from an open edition would tell them whose side it is.
 */
export function modelsWithRecords(database: Database) {
  const ownBuilds = sql`
    from builds
    join fights on fights.id = builds.fight_id
    join editions on editions.id = fights.edition_id
    where builds.model = models.id and fights.status <> 'dropped' and editions.origin <> 'sample'`;
  const closed = sql`${ownBuilds} and editions.status = 'closed'`;
  return database
    .selectFrom('models')
    .selectAll()
    .select([
      sql<number>`(select count(*) ${ownBuilds})`.as('fights'),
      sql<number | null>`(select avg(builds.cost_usd) ${closed})`.as('meanCostUsd'),
      sql<boolean>`exists (select ${closed} and editions.origin = 'card')`.as('hasBuilt'),
      sql<number>`(
        select count(distinct fight_id) from attempts where model = models.id and failure is not null
        and fight_id not in (select fight_id ${ownBuilds}))`.as('failedFights'),
    ])
    .orderBy('id')
    .execute();
}

/** The names under which models have fought in real editions, the earliest first. */
export async function namesInDuels(database: Database): Promise<string[]> {
  const { rows } = await sql<{ model: string }>`
    select model from builds
    join fights on fights.id = builds.fight_id join editions on editions.id = fights.edition_id
    where origin <> 'sample' and fights.status <> 'dropped' and editions.status <> 'abandoned'
    group by model order by min(editions.serial), model`.execute(database);
  return rows.map(({ model }) => model);
}

/** The draw favours models with few fights. Failed ones count, or a failing model would be drawn most. */
export async function drawableModels(sources: ProviderSources, day: string) {
  const ready = await readyModels(sources, day);
  return (await modelsWithRecords(sources.database))
    .filter(({ id }) => ready.includes(id))
    .map(({ id, fights, failedFights }) => ({ id, fights: fights + failedFights }));
}

/** For a row of `attempts`: whether the arena ended it, which says nothing of the model. */
const FAILED_BY_ARENA = sql`
  coalesce(failure = ${QUOTA_SPENT} or starts_with(failure, ${ARENA_FAILURE}), false)`;

/** Whether the model has failed every attempt on its last cards, since it was last added. */
export async function keepsFailing(database: Database, model: string): Promise<boolean> {
  const { rows } = await sql<{ failed: boolean }>`
    select bool_and(failure is not null and not ${FAILED_BY_ARENA}) and not exists (
      select from builds join fights as own on own.id = builds.fight_id
      where own.edition_id = editions.id and own.status = 'building'
        and builds.model = ${model} and builds.status = 'building') as failed
    from ${ATTEMPTS}
    where model = ${model} and ended_at is not null
      and started_at >= (select coalesce(added_at, '-infinity') from models where id = ${model})
    group by editions.id order by editions.serial desc limit ${CARDS_TO_BENCH}`.execute(database);
  return rows.filter(({ failed }) => failed).length === CARDS_TO_BENCH;
}

export async function reliabilityOf(
  database: Database,
  model: string,
  kind: Kind,
): Promise<Reliability> {
  const { rows } = await sql<Reliability>`
    select count(*) as attempts, count(failure) as failed_attempts,
      count(distinct attempts.fight_id) as draws,
      count(distinct attempts.fight_id) filter (where builds.model <> attempts.model) as substituted
    from ${ATTEMPTS}
    join builds on builds.fight_id = attempts.fight_id and builds.side = attempts.side
    where attempts.model = ${model} and kind = ${kind} and ended_at is not null and ${IS_OVER}
      and not ${FAILED_BY_ARENA}`.execute(database);
  return rows[0] ?? { attempts: 0, failedAttempts: 0, draws: 0, substituted: 0 };
}

export const DUEL_CALLS: CallContext = {
  secretSubjects: sql`select attempts.id from ${ATTEMPTS} where not ${IS_OVER}`,
  otherFailures: sql`
    select id as subject, model, ended_at as started_at, failure as cause from attempts
    where failure is not null
      and not exists (select from model_calls where subject = attempts.id and error = failure)
    union all
    select id, id, added_at, benched from models
    where benched like 'Its trial%' and not exists (
      select from model_calls where model = models.id and started_at >= added_at and error is not null)`,
};
