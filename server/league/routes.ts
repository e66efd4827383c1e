import { z } from 'zod';
import type { League } from '../../shared/league/protocol.ts';
import { idSchema } from '../../shared/protocol/validate.ts';
import type { Feed } from '../platform/feed.ts';
import { route, type Route } from '../platform/http/route.ts';
import type { Platform } from '../platform/platform.ts';
import { pickLeague } from './store/leagues.ts';
import { listMatches } from './store/matches.ts';
import { poolKey, readPool } from './store/pools.ts';
import type { LeagueViews } from './views.ts';

const matchId = z.coerce.number().pipe(z.int32().positive());
const ofLeague = z.object({ league: idSchema });
const ofGame = ofLeague.extend({ game: idSchema });

export function leagueRoutes(
  { database }: Platform,
  leagues: Feed<League[]>,
  views: LeagueViews,
): Route[] {
  const find = ({ league }: z.output<typeof ofLeague>) => pickLeague(leagues.value, league);
  const read = { method: 'get', access: 'public' } as const;
  return [
    route({
      ...read,
      path: '/api/v1/leagues',
      summary: 'Every league, the current one first',
      handle: () => ({ leagues: leagues.value }),
    }),
    route({
      ...read,
      path: '/api/v1/leagues/{league}',
      summary: "A league's boards, programs, badges and releases. The id `current` works too",
      params: ofLeague,
      async handle({ params, response }) {
        response.type('json').send(await views.text(find(params)));
      },
    }),
    route({
      ...read,
      path: '/api/v1/leagues/{league}/games/{game}/instructions',
      summary: 'The exact message that models are sent',
      params: ofGame,
      async handle({ params }) {
        const { instructions } = await readPool(database, poolKey(find(params), params.game));
        return { instructions };
      },
    }),
    route({
      ...read,
      path: '/api/v1/leagues/{league}/games/{game}/matches',
      summary: "A game's matches, newest first",
      params: ofGame,
      query: z.object({
        program: idSchema.optional(),
        opponent: idSchema.optional(),
        before: matchId.optional(),
        limit: z.coerce.number().int().min(1).max(200).default(20),
      }),
      handle: async ({ params, query }) => ({
        matches: await listMatches(database, poolKey(find(params), params.game), query),
      }),
    }),
    route({
      ...read,
      path: '/api/v1/leagues/{league}/matches/{id}',
      summary: 'A match, with its moves, opening and seed',
      params: ofLeague.extend({ id: matchId }),
      handle: ({ params }) => views.replay(find(params), params.id),
    }),
    route({
      ...read,
      path: '/api/v1/leagues/{league}/programs/{id}',
      summary: "A program's source, and the targets of its checkpoint and badge",
      params: ofLeague.extend({ id: idSchema }),
      handle: ({ params }) => views.program(find(params), params.id),
    }),
  ];
}
