import { sql } from 'kysely';
import { Refusal } from '../../../shared/protocol/errors.ts';
import type { Platform } from '../platform.ts';
import { route, type Route } from './route.ts';

export function healthRoutes({ database, lifetime }: Platform): Route[] {
  const writable = () =>
    sql<{ readOnly: string }>`select current_setting('transaction_read_only') as read_only`
      .execute(database)
      .then(
        ({ rows }) => rows[0]?.readOnly === 'off',
        () => false,
      );

  return [
    route({
      method: 'get',
      path: '/healthz',
      summary: '200 while the process is alive',
      access: 'public',
      handle: () => ({ ok: true }),
    }),
    route({
      method: 'get',
      path: '/readyz',
      summary: '200 while picks can be stored',
      access: 'public',
      async handle() {
        if (!lifetime.signal.aborted && (await writable())) return { ok: true };
        throw new Refusal('unavailable', 'This hub cannot store picks just now.');
      },
    }),
  ];
}
