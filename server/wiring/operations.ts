import { dropUnusedSchemas } from '../operations/backup/piecewise.ts';
import { backupRoutes } from '../operations/backup/routes.ts';
import { watchClock } from '../operations/clock-watch.ts';
import { forwardingRoutes } from '../operations/forwarding.ts';
import type { Metrics } from '../operations/metrics.ts';
import { SteadyClock } from '../platform/clock.ts';
import { healthRoutes } from '../platform/http/health.ts';
import type { Platform } from '../platform/platform.ts';
import type { Part } from './part.ts';

const metricsOf = new WeakMap<Platform, Metrics>();

/** What an operator watches and saves the arena with. */
export const operations: Part = {
  async prepare({ platform, caller }) {
    const { settings, clock } = platform;
    if (clock instanceof SteadyClock) watchClock(platform, clock);
    // A backup that a crash cut short would go on keeping every row that is erased.
    if (!settings.DATABASE_URL) await dropUnusedSchemas(platform.database);
    if (settings.METRICS_PORT === undefined) return;
    const { Metrics } = await import('../operations/metrics.ts');
    const metrics = new Metrics(platform, caller.spending);
    metricsOf.set(platform, metrics);
    await metrics.serve(settings.METRICS_PORT);
  },

  serve({ platform, hub }) {
    metricsOf.get(platform)?.watch(hub);
    const { clock } = platform;
    // A viewer's countdown runs from the time in its last snapshot.
    if (clock instanceof SteadyClock) clock.onJump(({ arenaMs }) => arenaMs && hub.greetAgain());
    return [...healthRoutes(platform), ...forwardingRoutes(platform), ...backupRoutes(platform)];
  },
};
