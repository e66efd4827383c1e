import { Task } from '@lit/task';
import type { ReactiveControllerHost } from 'lit';
import type { FightPage } from '../../shared/protocol/editions.ts';
import { api } from '../platform/api.ts';
import { pullNote, schedule } from './schedule.ts';

/** A revealed fight, fetched again whenever it may have been revealed, closed or pulled. */
export function lookUpFight(host: ReactiveControllerHost, idOf: () => string) {
  return new Task(host, {
    args: () => [idOf(), schedule.value?.edition?.id, pullNote(idOf())] as const,
    task: ([id]) => api<FightPage>(`/fights/${id}`),
  });
}

export function pulledMessage(fightId: string): string | undefined {
  const note = pullNote(fightId);
  return note === undefined ? undefined : `A moderator pulled this fight: ${note}`;
}
