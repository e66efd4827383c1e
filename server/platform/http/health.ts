import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'kysely';
import { Refusal } from '../../../shared/protocol/errors.ts';
import { SECOND } from '../../../shared/time.ts';
import type { Database } from '../database/database.ts';
import type { Platform } from '../platform.ts';
import { route, type Route } from './route.ts';

const ANSWER_WITHIN_MS = 2 * SECOND;

/** Whether the database takes writes. One query at a time, however many ask and however slow. */
export function writabilityProbe(database: Database): () => Promise<boolean> {
  let asking: Promise<boolean> | undefined;
  const ask = () =>
    sql<{ readOnly: string }>`select current_setting('transaction_read_only') as read_only`
      .execute(database)
      .then(({ rows }) => rows[0]?.readOnly === 'off')
      .catch(() => false)
      .finally(() => (asking = undefined));
  return () => Promise.race([(asking ??= ask()), delay(ANSWER_WITHIN_MS, false, { ref: false })]);
}

export function healthRoutes({ database, lifetime }: Platform): Route[] {
  const writable = writabilityProbe(database);
  return [
    route({
      method: 'get',
      path: '/healthz',
      summary: '200 while the process is alive',
      access: 'public',
      unlimited: true,
      handle: () => ({ ok: true }),
    }),
    route({
      method: 'get',
      path: '/readyz',
      summary: '200 while picks can be stored',
      access: 'public',
      unlimited: true,
      async handle() {
        if (!lifetime.signal.aborted && (await writable())) return { ok: true };
        throw new Refusal('unavailable', 'This hub cannot store picks just now.');
      },
    }),
  ];
}
