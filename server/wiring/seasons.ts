import { seasonAdminRoutes } from '../seasons/admin-routes.ts';
import { GlbFiles } from '../seasons/files.ts';
import { LiveSeasons } from '../seasons/live-seasons.ts';
import { fileRoutes, seasonRoutes } from '../seasons/routes.ts';
import { keepSampleGlbSeason } from '../seasons/sample/seed.ts';
import { SeasonService } from '../seasons/service.ts';
import { streamStandings } from '../seasons/sockets.ts';
import { Voting } from '../seasons/voting.ts';
import type { Part } from './part.ts';

/** Blind votes on GLB outputs. Each hub counts for itself, so voting needs no worker. */
export const seasons: Part = {
  seed: keepSampleGlbSeason,

  serve({ platform, hub, voterKeys }) {
    const files = new GlbFiles(platform);
    const service = new SeasonService(platform, files);
    const live = new LiveSeasons(platform.database);
    streamStandings(platform, hub, live);
    return [
      ...seasonRoutes(service, live, new Voting(platform, live, voterKeys)),
      ...fileRoutes(files),
      ...seasonAdminRoutes(platform, service, files),
    ];
  },
};
