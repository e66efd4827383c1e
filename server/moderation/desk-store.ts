import { sql } from 'kysely';
import type { Database } from '../platform/database/database.ts';

/** When the first ballot that the detector has not reached was cast, if there is one. */
export async function oldestUnexamined(database: Database, contestIds: string[]) {
  const { rows } = await sql<{ castAt: Date | null }>`
    select min(cast_at) as cast_at from unnest(${contestIds}::text[]) as contest_id
    left join examinations using (contest_id) join ballots using (contest_id)
    where position = coalesce(last_position, 0) + 1`.execute(database);
  return rows[0]?.castAt?.getTime();
}

export async function voidedFightIds(database: Database): Promise<string[]> {
  const rows = await database.selectFrom('voidedFights').selectAll().orderBy('fightId').execute();
  return rows.map(({ fightId }) => fightId);
}
