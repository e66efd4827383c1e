// The schema as the database describes it, so that a new table is backed up without a word here.
import { sql } from 'kysely';
import type { Database } from '../../platform/database/database.ts';

/**
 * What could tie a voter key to an address, and what only describes running processes. A migration
 * adds to these with `comment on table … is 'not backed up'`.
 */
const LEFT_OUT = ['voter_secrets', 'voter_tags', 'leases', 'hubs'];
const OWN_SCHEMA = sql`(select oid from pg_namespace where nspname = current_schema())`;

export interface Table {
  name: string;
  /** Computed columns are not listed. */
  columns: { name: string; type: string }[];
  /** Whether some values are too large to sit in their row. */
  bulky: boolean;
  pages: number;
  comment: string | null;
}

export interface ForeignKey {
  name: string;
  from: string;
  to: string;
  cascades: boolean;
  definition: string;
}

export async function tablesOf(database: Database): Promise<Table[]> {
  const { rows } = await sql<Table>`
    select relname as name,
      reltoastrelid <> 0 and pg_relation_size(reltoastrelid) > 0 as bulky,
      pg_relation_size(oid) / current_setting('block_size')::integer as pages,
      obj_description(oid, 'pg_class') as comment,
      (select json_agg(
          json_build_object('name', attname, 'type', format_type(atttypid, atttypmod))
          order by attnum)
        from pg_attribute
        where attrelid = pg_class.oid and attnum > 0 and not attisdropped and attgenerated = ''
      ) as columns
    from pg_class
    where relnamespace = ${OWN_SCHEMA} and relkind = 'r' and relname <> 'blindpick_migrations'
      and oid not in (select objid from pg_depend where deptype = 'e')
    order by relname`.execute(database);
  return rows;
}

export async function foreignKeysOf(database: Database): Promise<ForeignKey[]> {
  const { rows } = await sql<ForeignKey>`
    select conname as name, child.relname as from, parent.relname as to,
      confdeltype = 'c' as cascades, pg_get_constraintdef(pg_constraint.oid) as definition
    from pg_constraint
    join pg_class child on child.oid = conrelid
    join pg_class parent on parent.oid = confrelid
    where contype = 'f' and connamespace = ${OWN_SCHEMA}`.execute(database);
  return rows;
}

/** The last value of each sequence that has handed one out. */
export async function sequencesOf(database: Database): Promise<Record<string, string>> {
  const { rows } = await sql<{ name: string; last: string }>`
    select sequencename as name, last_value::text as last from pg_sequences
    where schemaname = current_schema() and last_value is not null`.execute(database);
  return Object.fromEntries(rows.map(({ name, last }) => [name, last]));
}

/** Rows that are erased along with a left-out table's rows are left out with them. */
export async function tablesToBackUp(database: Database): Promise<Table[]> {
  const tables = await tablesOf(database);
  const keys = await foreignKeysOf(database);
  const marked = tables.filter(({ comment }) => comment === 'not backed up');
  const leftOut = new Set([...LEFT_OUT, ...marked.map(({ name }) => name)]);
  for (const parent of leftOut) {
    for (const { from, to, cascades } of keys) if (to === parent && cascades) leftOut.add(from);
  }
  const dangling = keys.find(({ from, to }) => leftOut.has(to) && !leftOut.has(from));
  if (dangling) throw new Error(`${dangling.from} needs ${dangling.to}, which is not backed up.`);
  return tables.filter(({ name }) => !leftOut.has(name));
}

/** Drops each table, function and so on that is not part of an extension or of a table. */
export async function dropStatements(database: Database): Promise<string[]> {
  const { rows } = await sql<{ statement: string }>`
    select format('drop %s if exists %s cascade', type, identity) as statement
    from pg_depend, pg_identify_object(classid, objid, 0)
    where refclassid = 'pg_namespace'::regclass and refobjid = ${OWN_SCHEMA}
      and type in ('table', 'view', 'materialized view', 'sequence', 'function', 'type')
      and objid not in (select objid from pg_depend where deptype in ('e', 'i'))`.execute(database);
  return rows.map(({ statement }) => statement);
}
