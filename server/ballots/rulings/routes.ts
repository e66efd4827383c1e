import { z } from 'zod';
import {
  MAX_RULED_BALLOTS,
  rulingRequestSchema,
  rulingSchema,
} from '../../../shared/ballots/protocol.ts';
import { idSchema } from '../../../shared/platform/validate.ts';
import { route, type Route } from '../../platform/http/route.ts';
import type { Platform } from '../../platform/platform.ts';
import type { ContestKind } from '../contest.ts';
import { makeRuling } from './service.ts';
import { readRulings } from './store.ts';

const BYTES_PER_BALLOT_ID = 80;

export function rulingRoutes(platform: Platform, kinds: ContestKind[]): Route[] {
  return [
    route({
      method: 'post',
      path: '/api/v1/admin/rulings',
      summary:
        'Rule on ballots, void or reinstate a fight, or vouch for a network or take that back',
      access: 'moderator',
      status: 201,
      maxBodyBytes: MAX_RULED_BALLOTS * BYTES_PER_BALLOT_ID,
      body: rulingRequestSchema,
      answer: rulingSchema,
      handle: ({ body, actor }) => makeRuling(platform, kinds, body, actor),
    }),
    route({
      method: 'get',
      path: '/api/v1/admin/rulings',
      summary: 'The rulings so far, oldest first',
      access: 'moderator',
      query: z.object({ contestId: idSchema.optional() }),
      answer: z.object({ rulings: z.array(rulingSchema) }),
      handle: async ({ query }) => ({ rulings: await readRulings(platform.database, query) }),
    }),
  ];
}
