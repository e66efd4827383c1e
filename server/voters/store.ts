import { sql } from 'kysely';
import type { Database } from '../platform/database/database.ts';

/** For moderators only. A key stands for one address, so its tags are stored once. */
export interface VoterTags {
  /** An edition's id, or a calendar day. */
  day: string;
  voterKey: string;
  addressTag: string;
  networkTag: string;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    /** An edition's day has no end of its own: it ends when the edition closes. */
    voterSecrets: { day: string; secret: string; endsAt: Date | null };
    voterTags: VoterTags;
    /** Erased with the day's secret, after which nobody has the tag any more. */
    addressBlocks: { day: string; addressTag: string };
  }
}

/** Stores the secret unless another hub was first, and returns whichever stands. */
export async function keepFirstSecret(
  database: Database,
  day: string,
  secret: string,
  endsAt: Date | null,
) {
  const row = await database
    .insertInto('voterSecrets')
    .values({ day, secret, endsAt })
    .onConflict((conflict) => conflict.column('day').doUpdateSet({ day }))
    .returning('secret')
    .executeTakeFirstOrThrow();
  return row.secret;
}

export async function saveTags(database: Database, voters: readonly VoterTags[]): Promise<void> {
  if (voters.length === 0) return;
  const column = (name: keyof VoterTags) => sql`${voters.map((voter) => voter[name])}::text[]`;
  await sql`
    insert into voter_tags (day, voter_key, address_tag, network_tag)
    select * from unnest(
      ${column('day')}, ${column('voterKey')}, ${column('addressTag')}, ${column('networkTag')})
    on conflict do nothing`.execute(database);
}

/** A tag belongs to one day's secret, so a block ends with that day by itself. */
export async function blockedTags(database: Database): Promise<Set<string>> {
  const rows = await database.selectFrom('addressBlocks').select('addressTag').execute();
  return new Set(rows.map(({ addressTag }) => addressTag));
}

/** Erases the secrets of days that ended by then, and their tags with them. */
export async function eraseDaysEndedBy(database: Database, instant: number): Promise<void> {
  await sql`
    with erased as (
      delete from voter_secrets
      where coalesce(ends_at, (select closed_at from editions where id = voter_secrets.day))
        <= ${new Date(instant)}
      returning day)
    delete from voter_tags where day in (select day from erased)`.execute(database);
}
