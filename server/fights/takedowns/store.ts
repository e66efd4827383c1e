import { sql, type Generated, type RawBuilder } from 'kysely';
import {
  EXHIBITS_LISTED,
  type Exhibit,
  type ExhibitQuery,
} from '../../../shared/fights/takedowns.ts';
import type { Database, Transaction } from '../../platform/database/database.ts';

export interface Takedown {
  id: string;
  /** Shown to the public in the output's place. */
  note: string;
  author: string;
  madeAt: Date;
}

declare module '../../platform/database/database.ts' {
  interface Tables {
    /** The takedowns that stand. Putting an output back deletes its row. */
    takedowns: Takedown & { serial: Generated<number> };
  }
}

declare module '../../platform/changes.ts' {
  interface Topics {
    takedowns: true;
  }
}

/** The columns that every contest's query of exhibits has, in this order. */
interface ExhibitRow {
  id: string;
  /** The id under which its own takedown is stored. Copies of one output share it. */
  subject: string;
  /** The takedown that covers it: its own, or that of the output which it was copied from. */
  takedownId: string | null;
  contest: string;
  label: string;
  /** What searches are sorted by. Null puts it last. */
  shownAt: Date | null;
  /** Its files, as `/data/outputs` serves them. */
  hashes: (string | null)[];
  /** Whether its contest has published those hashes, or is bound to. */
  isPublic: boolean;
}
export type Exhibits = RawBuilder<ExhibitRow>;
export type FoundExhibit = Pick<ExhibitRow, 'subject' | 'takedownId'>;

/** The first of these ids that has a takedown, or null. */
export const firstTakedown = (own: RawBuilder<unknown>, inherited = own) =>
  sql<string | null>`(select takedowns.id from takedowns
    where takedowns.id in (${own}, ${inherited}) order by takedowns.id = ${own} desc limit 1)`;

export const noteOf = (takedownId: RawBuilder<unknown>) =>
  sql<string | null>`(select kept.note from takedowns kept where kept.id = ${takedownId})`;

const tableOf = (exhibits: Exhibits[]) =>
  sql`(${sql.join(exhibits, sql` union all `)})
    as exhibits (id, subject, takedown_id, contest, label, shown_at, hashes, is_public)`;

/** False if that id has a takedown already. */
export async function saveTakedown(transaction: Transaction, takedown: Takedown) {
  const query = transaction.insertInto('takedowns').values(takedown).returning('id');
  return Boolean(await query.onConflict((conflict) => conflict.doNothing()).executeTakeFirst());
}

/** False if that id has no takedown. */
export async function dropTakedown(transaction: Transaction, id: string) {
  const query = transaction.deleteFrom('takedowns').where('id', '=', id).returning('id');
  return Boolean(await query.executeTakeFirst());
}

/** A text that changes whenever anything is taken down or put back. Null while nothing is down. */
export async function takedownStamp(database: Database) {
  const stamp = sql<string | null>`count(*) || ' ' || max(serial)`.as('stamp');
  return (await database.selectFrom('takedowns').select(stamp).executeTakeFirstOrThrow()).stamp;
}

export async function findExhibit(database: Database, exhibits: Exhibits[], id: string) {
  const query = sql<FoundExhibit>`
    select subject, takedown_id from ${tableOf(exhibits)} where id = ${id}`;
  return (await query.execute(database)).rows[0];
}

export async function idsTakenDown(database: Database, exhibits: Exhibits) {
  const query = sql<{ id: string }>`
    select id from ${tableOf([exhibits])} where takedown_id is not null`;
  return new Set((await query.execute(database)).rows.map(({ id }) => id));
}

/** A file that another contest was given separately, and still shows, is not among these. */
export async function hashesTakenDown(database: Database, exhibits: Exhibits[]) {
  const { rows } = await sql<{ hash: string }>`
    select hash from ${tableOf(exhibits)}, unnest(hashes) as listed,
      lateral (select listed union select copy_hash from output_files where hash = listed) as files (hash)
    where takedown_id is not null or is_public
    group by hash having bool_and(takedown_id is not null)`.execute(database);
  return new Set(rows.map(({ hash }) => hash));
}

/** The exhibits that match, newest first. */
export async function searchExhibits(
  database: Database,
  exhibits: Exhibits[],
  { search, only }: ExhibitQuery,
): Promise<Exhibit[]> {
  const words = search.replaceAll('\0', '').toLowerCase().match(/\S+/g) ?? [];
  const { rows } = await sql<Exhibit>`
    select id, contest, label, (
      select json_build_object('note', note, 'author', author, 'madeAt', made_at)
      from takedowns where takedowns.id = takedown_id) as takedown
    from ${tableOf(exhibits)}
    where (takedown_id is not null or ${only === undefined}) and not exists (
      select from unnest(${words}::text[]) as word
      where strpos(lower(concat_ws(' ', id, contest, label)), word) = 0)
    order by shown_at desc nulls last, contest, label, id limit ${EXHIBITS_LISTED}`.execute(
    database,
  );
  return rows;
}
