import { leaderboardSchema, type Leaderboard } from '../../shared/protocol/leaderboard.ts';
import type { Feed } from '../platform/feed.ts';
import { route, type Route } from '../platform/http/route.ts';

export function ratingRoutes(leaderboard: Feed<Leaderboard>): Route[] {
  return [
    route({
      method: 'get',
      path: '/api/v1/leaderboard',
      summary: 'The standings, live fights included',
      access: 'public',
      answer: leaderboardSchema,
      handle: () => leaderboard.value,
    }),
  ];
}
