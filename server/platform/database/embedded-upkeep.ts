// PGlite has none of PostgreSQL's background processes. Without their work its log and its often
// rewritten tables would grow until the disk was full, and its planner would only ever guess.

type Run = (statement: string) => Promise<{ rows: unknown[] } | undefined>;

/**
 * Vacuuming follows autovacuum's rule. Analysing goes by a table's size, since PGlite forgets its
 * counts of changes at every start, and it counts the dead rows afresh.
 */
const CHORES = `
  select 'analyze ' || oid::regclass as chore from pg_class
  where relkind = 'r' and relnamespace = 'public'::regnamespace
    and pg_relation_size(oid) / 8192 > 8 + 1.1 * relpages
  union all
  select 'vacuum ' || oid::regclass from pg_class
  where relkind in ('r', 't') and pg_stat_get_dead_tuples(oid) > 50 + 0.2 * reltuples`;

/** `run` takes the connection for one statement, so that picks get in between them. */
export async function keepUp(run: Run): Promise<void> {
  await run('checkpoint');
  const chores = ((await run(CHORES))?.rows ?? []) as { chore: string }[];
  for (const { chore } of chores) await run(chore);
}
