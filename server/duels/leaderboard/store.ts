// Reads the duels' record as the ratings see it: pulled, dropped and voided fights are left out.
import { sql } from 'kysely';
import type { BySide } from '../../../shared/ballots/choices.ts';
import type { RatedFight } from '../../../shared/duels/leaderboard/comparison.ts';
import type { OfKind } from '../../../shared/duels/leaderboard/kinds.ts';
import type { Effort, Source } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Kind, Measures } from '../../../shared/outputs/kinds.ts';
import type { FightTally } from '../../../shared/ratings/fights.ts';
import type { Database } from '../../platform/database/database.ts';
import { talliesOf } from '../contest.ts';

/**
 * Each revision grows whenever a rating could move, so an unchanged one needs no refit. With them
 * come the revisions that the stored fits cover.
 */
export function recordRevisions(database: Database) {
  return database
    .selectFrom('editions')
    .select([
      sql<number>`coalesce(sum(revision), 0)`.as('all'),
      sql<number>`coalesce(sum(revision + 1) filter (where status = 'closed'), 0)`.as('closed'),
      sql<string | null>`max(id) filter (where status = 'live')`.as('liveId'),
      sql<number | null>`(select revision from leaderboards)`.as('fitted'),
      sql<number[]>`(select coalesce(json_agg(revision), '[]') from closed_ratings)`.as(
        'fittedClosed',
      ),
    ])
    .executeTakeFirstOrThrow();
}

export function revealedEditions(database: Database) {
  return database
    .selectFrom('editions')
    .select(['id', 'origin', 'status', 'revision', 'liveAt', 'liveOrder'])
    .where('status', 'in', ['live', 'closed'])
    .$narrowType<{ liveAt: Date; liveOrder: number }>()
    .execute();
}

function standingFights(database: Database) {
  return database
    .selectFrom('fights')
    .innerJoin('editions', 'editions.id', 'fights.editionId')
    .where('editions.status', 'in', ['live', 'closed'])
    .where('fights.status', '=', 'ready')
    .where('fights.id', 'not in', database.selectFrom('voidedFights').select('fightId'));
}

const isFrom = (source: Source) => sql<boolean>`(origin = 'sample') = ${source === 'sample'}`;

const ofBuilds = <Value>(value: string) =>
  sql<BySide<Value>>`(
    select json_object_agg(side, ${sql.raw(value)}) from builds where fight_id = fights.id)`;

const pairedFights = (database: Database) =>
  standingFights(database).select([
    'fights.id',
    'kind',
    ofBuilds<string>('model').as('competitors'),
  ]);

async function withSplits<Fight extends { id: string }>(database: Database, fights: Fight[]) {
  const tallies = await talliesOf(
    database,
    fights.map(({ id }) => id),
  );
  return fights.map((fight) => {
    const { a = 0, b = 0, weights } = tallies.get(fight.id) ?? {};
    return { ...fight, picks: { a, b }, weights };
  });
}

/** Live and closed fights as they stand. Sample and real ones are never read together. */
export async function fightTallies(
  database: Database,
  source: Source,
): Promise<(FightTally & OfKind)[]> {
  return withSplits(database, await pairedFights(database).where(isFrom(source)).execute());
}

export async function fightsOfEditions(
  database: Database,
  editionIds: string[],
): Promise<(RatedFight & { editionId: string })[]> {
  const effort = `json_build_object(
    'costUsd', cost_usd, 'timeMs', time_ms, 'tokens', tokens,
    'blocks', case when file is null then blocks end)`;
  const measures = `coalesce((file -> 'measures')::json, json_build_object('blocks', blocks))`;
  const fights = await pairedFights(database)
    .select(['editionId', ofBuilds<Effort>(effort).as('efforts')])
    .select(ofBuilds<Measures>(measures).as('measures'))
    .where('editionId', '=', sql<string>`any(${editionIds}::text[])`)
    .execute();
  return withSplits(database, fights);
}

/** Ids of a model's closed fights, newest first, that come after the fight `before`. */
export async function closedFightsOf(
  database: Database,
  { model, source, kind, before }: { model: string; source: Source; kind: Kind; before?: string },
  limit: number,
): Promise<string[]> {
  const isOlder = sql<boolean>`(live_order, slot) < (
    select live_order, slot from fights join editions on editions.id = edition_id
    where fights.id = ${before})`;
  const fights = await standingFights(database)
    .innerJoin('builds', 'builds.fightId', 'fights.id')
    .select('fights.id')
    .where('model', '=', model)
    .where('kind', '=', kind)
    .where('editions.status', '=', 'closed')
    .where(isFrom(source))
    .$if(before !== undefined, (query) => query.where(isOlder))
    .orderBy('liveOrder', 'desc')
    .orderBy('slot', 'desc')
    .limit(limit)
    .execute();
  return fights.map(({ id }) => id);
}
