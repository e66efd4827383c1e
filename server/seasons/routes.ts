import { z } from 'zod';
import { deviceSchema, idSchema } from '../../shared/platform/validate.ts';
import {
  seasonListSchema,
  seasonPageSchema,
  showingSchema,
  voteAnswerSchema,
  voteSchema,
} from '../../shared/seasons/protocol.ts';
import { extensionSchema, sendOutput } from '../outputs/routes.ts';
import { route, type Route } from '../platform/http/route.ts';
import type { SeasonFiles } from './files.ts';
import type { LiveSeasons } from './live-seasons.ts';
import type { SeasonService } from './service.ts';
import type { Voting } from './voting.ts';

const params = z.object({ id: idSchema });

export const blindFileRoute = (files: SeasonFiles): Route =>
  route({
    method: 'get',
    path: '/api/v1/outputs/{id}.{extension}',
    summary: 'An output as voters get it, at an address that says nothing of its maker',
    access: 'public',
    params: params.extend({ extension: extensionSchema }),
    handle: async ({ params, response }) => sendOutput(response, await files.byBlindId(params.id)),
  });

export function seasonRoutes(service: SeasonService, live: LiveSeasons, voting: Voting): Route[] {
  return [
    route({
      method: 'get',
      path: '/api/v1/seasons',
      summary: 'Open and closed seasons, newest first',
      access: 'public',
      sameForAll: true,
      answer: seasonListSchema,
      handle: () => service.list(),
    }),
    route({
      method: 'get',
      path: '/api/v1/seasons/{id}',
      summary: "A season's prompts, competitors and output notes, with its files once it is closed",
      access: 'public',
      params,
      answer: seasonPageSchema,
      async handle({ params, response }) {
        const page = await service.page(params.id);
        response.type('json');
        return page;
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/seasons/{id}/standings',
      summary: "A season's Glicko-2 standings, with p-values, categories and a Bradley-Terry fit",
      access: 'public',
      sameForAll: true,
      params,
      answer: z.looseObject({
        standings: z.array(z.looseObject({ competitor: z.string(), rating: z.number() })),
      }),
      handle: ({ params }) => live.standings(params.id),
    }),
    route({
      method: 'post',
      path: '/api/v1/seasons/{id}/showings',
      summary: 'A blind matchup with its ticket, or null if you have had them all today',
      access: 'public',
      atOnce: true,
      params,
      body: z.object({ device: deviceSchema }),
      answer: z.object({ showing: showingSchema.nullable() }),
      handle: async ({ params, body, visitor }) => ({
        showing: await voting.show(params.id, visitor, body.device),
      }),
    }),
    route({
      method: 'post',
      path: '/api/v1/seasons/ballots',
      summary: 'Vote on a showing, and learn who made what',
      access: 'public',
      atOnce: true,
      body: voteSchema,
      answer: voteAnswerSchema,
      handle: ({ body, visitor }) => voting.vote(body, visitor),
    }),
  ];
}
