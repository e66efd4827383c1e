import { pickSchema, resumeSchema } from '../../shared/protocol/picks.ts';
import type { Connection } from '../hub/connection.ts';
import type { Hub } from '../hub/hub.ts';
import type { Platform } from '../platform/platform.ts';
import type { PickService } from './service.ts';

/** Whether this connection has earned the sight of a fight's split. */
export type HasPicked = (connection: Connection, fightId: string) => boolean;

export function servePicks({ clock }: Platform, hub: Hub, picks: PickService): HasPicked {
  const pickedFights = new WeakMap<Connection, Set<string>>();
  const lastPickAt = new WeakMap<Connection, number>();
  const unblind = (connection: Connection, fightId: string) =>
    pickedFights.set(connection, (pickedFights.get(connection) ?? new Set<string>()).add(fightId));

  hub.handle('pick', pickSchema, async (request, connection) => {
    const idleSince = lastPickAt.get(connection) ?? connection.connectedAt;
    lastPickAt.set(connection, clock.now());
    const answer = await picks.pick(request, {
      visitor: connection.visitor,
      via: 'socket',
      idleSince,
    });
    unblind(connection, answer.fightId);
    return answer;
  });

  hub.handle('resume', resumeSchema, async ({ receipts }, connection) => {
    const results = await picks.resume(receipts, connection.visitor);
    for (const { fightId } of results) unblind(connection, fightId);
    return { results };
  });

  return (connection, fightId) => pickedFights.get(connection)?.has(fightId) ?? false;
}
