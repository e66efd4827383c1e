import { route, type Route } from '../platform/http/route.ts';
import type { Platform } from '../platform/platform.ts';
import { dismissAlerts, openAlerts } from './store.ts';

export function alertRoutes({ database }: Platform): Route[] {
  return [
    route({
      method: 'get',
      path: '/api/v1/admin/alerts',
      summary: 'Troubles that need an operator',
      access: 'moderator',
      handle: async () => ({ alerts: await openAlerts(database) }),
    }),
    route({
      method: 'delete',
      path: '/api/v1/admin/alerts',
      summary: 'Dismiss every open alert',
      access: 'moderator',
      handle: async () => ({ dismissed: await dismissAlerts(database) }),
    }),
  ];
}
