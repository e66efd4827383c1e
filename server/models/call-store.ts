import { sql, type ColumnType, type Generated, type Selectable, type Updateable } from 'kysely';
import type { Reply } from '../../shared/models/chat.ts';
import { HOUR } from '../../shared/platform/time.ts';
import type { Database, Json } from '../platform/database/database.ts';
import type { ChatRequest } from './client.ts';
import type { FailureKind } from './errors.ts';

declare module '../platform/changes.ts' {
  interface Topics {
    /** The roster or its providers have changed, or calls may go on after a pause. */
    models: true;
  }
}

type CallOutcome = 'replied' | 'deadline' | 'interrupted' | FailureKind;

interface ModelCalls {
  /** What the call was for, such as an attempt's id. Its calls are numbered from 1. */
  subject: string;
  number: number;
  model: string;
  request: Json<ChatRequest>;
  startedAt: Date;
  endedAt: Date | null;
  outcome: CallOutcome | null;
  /** As much of the reply as arrived, also when the call failed. */
  reply: ColumnType<Reply | null, never, string>;
  error: string | null;
  retryAt: Date | null;
  generationId: string | null;
  /** The name of the arena's provider. A router may pass the call on to another `provider`. */
  sentTo: string;
  provider: string | null;
  inputTokens: number | null;
  outputTokens: number | null;
  costUsd: number | null;
  /** Whether the cost is from the provider's bill, rather than from its reply. */
  billed: Generated<boolean>;
  /** When to ask again for a bill that was not ready. */
  billDueAt: Date | null;
  /** The cost by listed prices, which the caps count until the bill is known. Voters never see it. */
  estimatedUsd: number | null;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    modelCalls: ModelCalls;
  }
}

export type CallKey = Pick<ModelCalls, 'subject' | 'number'>;
export type StoredCall = Omit<Selectable<ModelCalls>, 'request'>;

const COLUMNS = [
  ...['subject', 'number', 'model', 'startedAt', 'endedAt', 'outcome', 'reply', 'error'],
  ...['retryAt', 'generationId', 'provider', 'inputTokens', 'outputTokens', 'costUsd'],
  ...['estimatedUsd', 'sentTo', 'billed', 'billDueAt'],
] as (keyof StoredCall)[];

/** Fails if the number is taken, which stops a worker that has lost its lease from paying twice. */
export async function beginCall(
  database: Database,
  key: CallKey & { sentTo: string; estimatedUsd: number },
  request: ChatRequest,
  now: number,
) {
  const row = { model: request.model, request: JSON.stringify(request), startedAt: new Date(now) };
  await database
    .insertInto('modelCalls')
    .values({ ...key, ...row })
    .execute();
}

export function updateCall(database: Database, key: CallKey, change: Updateable<ModelCalls>) {
  return database
    .updateTable('modelCalls')
    .set(change)
    .where('subject', '=', key.subject)
    .where('number', '=', key.number)
    .$if(change.outcome !== undefined, (query) => query.where('outcome', 'is', null))
    .returning(COLUMNS)
    .executeTakeFirstOrThrow();
}

export function callsOf(database: Database, subject: string): Promise<StoredCall[]> {
  const query = database.selectFrom('modelCalls').select(COLUMNS);
  return query.where('subject', '=', subject).orderBy('number').execute();
}

/** Takes some calls whose bills are due, and keeps other workers off them until `until`. */
export function claimDueBills(database: Database, now: number, until: number) {
  const due = sql<boolean>`bill_due_at <= ${new Date(now)}`;
  const some = sql<boolean>`(subject, number) in (
    select subject, number from model_calls where ${due} order by bill_due_at limit 20)`;
  const claim = database.updateTable('modelCalls').set({ billDueAt: new Date(until) });
  return claim.where(some).where(due).returning(COLUMNS).execute();
}

export async function nextBillDueAt(database: Database): Promise<number | undefined> {
  const awaited = database.selectFrom('modelCalls').where('billDueAt', 'is not', null);
  const first = await awaited.select('billDueAt').orderBy('billDueAt').limit(1).executeTakeFirst();
  return first?.billDueAt?.getTime();
}

/** Closes the call that a dead worker left open. */
export async function markInterrupted(database: Database, subject: string): Promise<void> {
  await database
    .updateTable('modelCalls')
    .set({ outcome: 'interrupted' })
    .where('subject', '=', subject)
    .where('outcome', 'is', null)
    .execute();
}

/**
 * A call begins with the most that it could cost as its estimate. That counts only once its end is
 * known to have been missed, or has been awaited for so long that its worker has probably died.
 */
export const countedEstimate = (now: number) =>
  sql`case when outcome is not null or started_at < ${new Date(now - HOUR)} then estimated_usd end`;

/** `unreserved` is the part that went on subjects with one of these beginnings. */
export function spentSince(database: Database, since: number, now: number, beginnings: string[]) {
  const cost = sql`sum(coalesce(cost_usd, ${countedEstimate(now)}))`;
  const isUnreserved = sql`subject ^@ any(${beginnings}::text[])`;
  return database
    .selectFrom('modelCalls')
    .select(sql<number>`coalesce(${cost}, 0)`.as('total'))
    .select(sql<number>`coalesce(${cost} filter (where ${isUnreserved}), 0)`.as('unreserved'))
    .where('startedAt', '>=', new Date(since))
    .executeTakeFirstOrThrow();
}
