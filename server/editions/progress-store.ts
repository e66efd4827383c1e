import { sql } from 'kysely';
import type { EditionProgress } from '../../shared/protocol/operations.ts';
import type { Database } from '../platform/database/database.ts';

/** The live edition, those that wait, and the latest card, names and all. For operators only. */
export async function editionProgress(database: Database): Promise<EditionProgress[]> {
  const ownAttempts = sql`attempts.fight_id = builds.fight_id and attempts.side = builds.side`;
  const ownCalls = sql`from model_calls join attempts on attempts.id = subject where ${ownAttempts}`;
  const builds = sql`(
    select json_object_agg(side, json_build_object(
      'model', builds.model, 'status', builds.status, 'stages', stages, 'blocks', blocks,
      'turns', (select count(*) ${ownCalls} and outcome = 'replied'),
      'costUsd', (select sum(model_calls.cost_usd) ${ownCalls}),
      'failures', array(
        select attempts.model || ': ' || failure from attempts
        where ${ownAttempts} and failure is not null order by number)))
    from builds where fight_id = fights.id)`;
  const fights = sql<EditionProgress['fights']>`(
    select coalesce(json_agg(json_build_object(
      'id', id, 'prompt', prompt, 'status', status, 'builds', ${builds}) order by slot), '[]')
    from fights where edition_id = editions.id)`;

  const rows = await database
    .selectFrom('editions')
    .select(['id', 'origin', 'status', 'revealAt', fights.as('fights')])
    .where((where) =>
      where.or([
        where('status', 'in', ['live', 'scheduled']),
        where('serial', '=', sql<number>`(select max(serial) from editions where origin = 'card')`),
      ]),
    )
    .orderBy('revealAt')
    .execute();
  return rows.map((row) => ({ ...row, revealAt: row.revealAt.toISOString() }));
}
