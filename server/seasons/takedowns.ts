// A season's output is taken down alone, along with every season's use of the same file.
import { sql } from 'kysely';
import { lockContest } from '../ballots/contest.ts';
import type { Exhibitor } from '../fights/takedowns/service.ts';
import { SEASONS } from './contest.ts';
import { HAS_OUTPUT_DOWN, OUTPUT_ID, OUTPUT_TAKEDOWN } from './output-store.ts';

// Reading a field of a plan parses all of it. These lookups name no outer row inside their
// brackets, so the database makes each once for a query, and not once for each output.
const TITLE = sql`((select jsonb_object_agg(season_id, plan ->> 'title') from season_plans) ->> season_id)`;

const nameIn = (list: string, field: string, id: string) => sql`((
  select jsonb_object_agg(season_id || '/' || (item ->> 'id'), item ->> ${sql.lit(field)})
  from season_plans, json_array_elements(plan #> ${sql.lit(list)}) as item
) ->> (season_id || '/' || ${sql.ref(id)}))`;

/** The hashes of the pictures that an agent took of its work, which its transcript links to. */
const RENDERS = sql`array(
  select found[1] from regexp_matches(generation::text, '"url":"/data/outputs/([0-9a-f]{64})', 'g') as found)`;

export const seasonExhibitor: Exhibitor = {
  exhibits: sql`
    select ${OUTPUT_ID}, coalesce(${OUTPUT_TAKEDOWN}, file_hash, ${OUTPUT_ID}), ${OUTPUT_TAKEDOWN},
      'Season: ' || ${TITLE},
      concat(${nameIn('{competitors}', 'name', 'competitor')}, ': ',
        ${nameIn('{promptSet,prompts}', 'text', 'prompt_id')}),
      live_at,
      array[file_hash, opened_hash] || case when ${OUTPUT_TAKEDOWN} is not null then ${RENDERS} end,
      true
    from outputs join seasons on seasons.id = season_id
    where status <> 'draft'`,
  /** While its season is open, an output that is down meets nobody, as if it had failed. */
  async follow({ transaction, id, isDown, rule }) {
    const { seasonId, competitor, promptId } = await transaction
      .selectFrom('outputs')
      .select(['seasonId', 'competitor', 'promptId'])
      .where(OUTPUT_ID, '=', id)
      .executeTakeFirstOrThrow();
    const season = { kind: SEASONS, id: seasonId };
    if ((await lockContest(transaction, season)) !== 'open') return;
    const matchups = await transaction
      .selectFrom('matchups')
      .select('id')
      .where((where) => where.and({ seasonId, promptId }))
      .where(sql<boolean>`${competitor} in (first, second)`)
      .where(HAS_OUTPUT_DOWN, '=', isDown)
      .where(
        'id',
        isDown ? 'not in' : 'in',
        transaction.selectFrom('voidedFights').select('fightId'),
      )
      .execute();
    for (const matchup of matchups) await rule(season, matchup.id);
  },
};
