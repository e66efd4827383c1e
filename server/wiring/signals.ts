import { startWatching } from '../../workers/signals/watcher.ts';
import { rulingRoutes } from '../rulings/routes.ts';
import { signalRoutes } from '../signals/routes.ts';
import type { Part } from './part.ts';

/** Finding stuffed ballots, and ruling on them. */
export const signals: Part = {
  work: ({ platform }) => [startWatching(platform)],
  serve: ({ platform }) => [...rulingRoutes(platform), ...signalRoutes(platform)],
};
