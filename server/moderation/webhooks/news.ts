// What a channel has yet to hear follows from stored state and from this record of what it was told.
import { sql } from 'kysely';
import { HOUR } from '../../../shared/platform/time.ts';
import { deleteValue, keepFirstValue, readValue } from '../../platform/arena-values.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Alarm } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Message } from './formats.ts';
import { addressOf, type Webhook } from './sending.ts';

declare module '../../platform/database/database.ts' {
  interface Tables {
    toldNews: {
      key: string;
      toldAt: Date;
      /** The time that the message gave for a reveal, if it gave one. */
      revealAt: Date | null;
    };
  }
}

/** After this long, what has happened is no news. */
export const NEWS_FOR_MS = 6 * HOUR;

export interface News {
  message: Message;
  draw?(): Promise<Buffer>;
  /** Records that it was told. False if it had been already. */
  record(): Promise<boolean>;
  /**
   * Takes the record back. News that has this is recorded before it is sent, so it never arrives
   * twice. Other news is recorded afterwards, so it never goes missing.
   */
  unrecord?(): Promise<unknown>;
}

export interface Channel {
  webhook: Webhook;
  /**
   * The next thing to say. Nothing counts that happened before `setAt`, when it got its webhook.
   * With nothing to say, it sets the alarm for when the clock alone may bring something.
   */
  next(setAt: number, alarm?: Alarm): Promise<News | undefined>;
}

const setAtName = (webhook: Webhook) => `${webhook} webhook set at`;

/** When the channel got its webhook, if it has one. A restart therefore loses no news and adds none. */
export async function webhookSetAt({ database, clock, settings }: Platform, webhook: Webhook) {
  if (!addressOf(settings, webhook)) return undefined;
  const name = setAtName(webhook);
  const stored = await readValue(database, name);
  return Number(stored ?? (await keepFirstValue(database, name, String(clock.now()))));
}

export const forgetWebhook = (database: Database, webhook: Webhook) =>
  deleteValue(database, setAtName(webhook));

export async function recordNews(
  { database, clock }: Platform,
  keys: string[],
  revealAt?: number,
): Promise<boolean> {
  const [now, promised] = [new Date(clock.now()), revealAt ? new Date(revealAt) : null];
  const { rows } = await sql`
    insert into told_news (key, told_at, reveal_at)
    select unnest(${keys}::text[]), ${now}::timestamptz, ${promised}::timestamptz
    on conflict do nothing returning key`.execute(database);
  return rows.length > 0;
}

export const unrecordNews = (database: Database, key: string) =>
  database.deleteFrom('toldNews').where('key', '=', key).execute();

/** Whether any news whose key starts so has been told since then. */
export async function wasTold(database: Database, keyStart: string, since = 0): Promise<boolean> {
  const told = database.selectFrom('toldNews').select('key').where('key', '^@', keyStart);
  return !!(await told.where('toldAt', '>=', new Date(since)).limit(1).executeTakeFirst());
}

/** For a row with an `id`: no news of this kind has been told about it. */
export const isUntold = (kind: string) =>
  sql<boolean>`not exists (select from told_news where told_news.key = ${kind} || ':' || id)`;
