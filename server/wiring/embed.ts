import { PickService } from '../ballots/service.ts';
import { embedRoutes } from '../embed/routes.ts';
import { Previews } from '../sharing/previews.ts';
import { sharingRoutes } from '../sharing/routes.ts';
import { SharedFights } from '../sharing/shared-fights.ts';
import { studioRoutes } from '../studio/routes.ts';
import { StudioService } from '../studio/service.ts';
import { serveRooms } from '../studio/sockets.ts';
import type { Part } from './part.ts';

/** The duel away from the site: widgets, overlays and their studios, link previews and feeds. */
export const embed: Part = {
  serve({ platform, hub, schedule, fights, voterKeys }) {
    const shared = new SharedFights(platform, schedule);
    const previews = new Previews(platform, shared, fights);
    const picks = new PickService(platform, fights, voterKeys);
    const studio = new StudioService(platform, { schedule, fights, picks });
    return [
      ...embedRoutes(platform, shared),
      ...sharingRoutes(platform, { schedule, fights: shared, previews }),
      ...studioRoutes(platform, studio, serveRooms(platform, hub, studio)),
    ];
  },
};
