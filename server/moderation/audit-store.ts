import type { Generated } from 'kysely';
import type { AuditEntry, AuditPage } from '../../shared/protocol/moderation.ts';
import type { Database, Json } from '../platform/database/database.ts';

const ENTRIES_PER_PAGE = 50;

declare module '../platform/database/database.ts' {
  interface Tables {
    auditLog: Omit<AuditEntry, 'number' | 'at' | 'details'> & {
      number: Generated<number>;
      at: Date;
      details: Json<AuditEntry['details']>;
    };
  }
}

export async function beginEntry(
  database: Database,
  entry: Pick<AuditEntry, 'actor' | 'action' | 'request' | 'details'>,
  now: number,
): Promise<number> {
  const { number } = await database
    .insertInto('auditLog')
    .values({ ...entry, details: JSON.stringify(entry.details), at: new Date(now) })
    .returning('number')
    .executeTakeFirstOrThrow();
  return number;
}

export async function endEntry(database: Database, number: number, outcome: string) {
  await database.updateTable('auditLog').set({ outcome }).where('number', '=', number).execute();
}

/** Newest first. */
export async function auditPage(database: Database, before?: number): Promise<AuditPage> {
  const rows = await database
    .selectFrom('auditLog')
    .selectAll()
    .$if(before !== undefined, (query) => query.where('number', '<', before ?? 0))
    .orderBy('number', 'desc')
    .limit(ENTRIES_PER_PAGE + 1)
    .execute();
  const shown = rows.slice(0, ENTRIES_PER_PAGE);
  return {
    entries: shown.map((row) => ({ ...row, at: row.at.toISOString() })),
    older: rows.length > shown.length ? (shown.at(-1)?.number ?? null) : null,
  };
}
