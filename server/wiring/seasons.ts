import { startGenerators } from '../../workers/seasons/generation/generator.ts';
import { seasonAdminRoutes } from '../seasons/admin-routes.ts';
import { SeasonFiles } from '../seasons/files.ts';
import { generationRoutes } from '../seasons/generation/routes.ts';
import { linkPreviewRoutes } from '../seasons/link-preview.ts';
import { LiveSeasons } from '../seasons/live-seasons.ts';
import { previewRoute } from '../seasons/preview.ts';
import { blindFileRoute, seasonRoutes } from '../seasons/routes.ts';
import { keepSampleSeason } from '../seasons/sample/seed.ts';
import { SeasonService } from '../seasons/service.ts';
import { streamStandings } from '../seasons/sockets.ts';
import { Voting } from '../seasons/voting.ts';
import type { Part } from './part.ts';

/** Blind votes on outputs of any kind. Each hub counts for itself, so voting needs no worker. */
export const seasons: Part = {
  section: 'seasons',
  seed: keepSampleSeason,
  work: ({ platform, caller, files }) => [startGenerators(platform, caller, files)],

  serve({ platform, caller, hub, voterKeys, files }) {
    const seasonFiles = new SeasonFiles(platform, files);
    const service = new SeasonService(platform, seasonFiles);
    const live = new LiveSeasons(platform);
    streamStandings(platform, hub, live);
    return [
      ...seasonRoutes(service, live, new Voting(platform, live, voterKeys)),
      blindFileRoute(seasonFiles),
      ...linkPreviewRoutes(platform, service),
      ...generationRoutes(platform, caller.spending),
      ...seasonAdminRoutes(platform, service),
      previewRoute(platform.database, seasonFiles, files),
    ];
  },
};
