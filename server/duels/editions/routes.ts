import { z } from 'zod';
import { instructions, TOOLS } from '../../../shared/fights/making/instructions.ts';
import {
  archiveSchema,
  fightPageSchema,
  liveEditionSchema,
  type Schedule,
} from '../../../shared/duels/editions/protocol.ts';
import type { Rules } from '../../../shared/duels/rules.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { idSchema } from '../../../shared/platform/validate.ts';
import type { Feed } from '../../platform/feed.ts';
import { route, type Route } from '../../platform/http/route.ts';
import { packedPage } from '../../platform/http/shell.ts';
import type { Platform } from '../../platform/platform.ts';
import { type Settings } from '../../platform/settings.ts';
import { buildLimitsOf } from '../../fights/settings.ts';
import { timetableOf } from '../settings.ts';
import { archivePage, fightPage } from './archive.ts';

function rulesInForce(settings: Settings): Rules {
  const limits = buildLimitsOf(settings);
  return {
    ...timetableOf(settings),
    cardSize: settings.CARD_SIZE,
    limits,
    prior: settings.RATING_PRIOR,
    moderationModel: settings.PROMPT_SCREENING === 'model',
    approvedPromptsOnly: settings.PROMPT_SCREENING === 'approval',
    systemMessage: instructions('(the prompt)', limits, 'tools'),
    textMessage: instructions('(the prompt)', limits, 'text'),
    tools: TOOLS,
  };
}

export function editionRoutes(platform: Platform, schedule: Feed<Schedule>): Route[] {
  const { database, settings } = platform;
  return [
    route({
      method: 'get',
      path: '/api/v1/edition',
      summary: 'The live edition, blind',
      access: 'public',
      atOnce: true,
      answer: liveEditionSchema,
      handle({ response }) {
        if (!schedule.value.edition) throw new Refusal('not-found', 'No edition is live yet.');
        response.type('json');
        return packedPage(JSON.stringify(schedule.value.edition), { holds: schedule.stillHolds() });
      },
    }),
    route({
      method: 'get',
      path: '/api/v1/editions',
      summary: 'Closed editions, newest first, with their names and results',
      access: 'public',
      sameForAll: true,
      query: z.object({ before: idSchema.optional() }),
      answer: archiveSchema,
      handle: ({ query }) => archivePage(platform, query.before),
    }),
    route({
      method: 'get',
      path: '/api/v1/fights/{id}',
      summary: 'A revealed fight: blind while live, with its result once closed',
      access: 'public',
      sameForAll: true,
      params: z.object({ id: idSchema }),
      answer: fightPageSchema,
      handle: ({ params }) => fightPage(database, params.id),
    }),
    route({
      method: 'get',
      path: '/api/v1/rules',
      summary: 'The timetable, limits and model instructions in force',
      access: 'public',
      handle: () => rulesInForce(settings),
    }),
  ];
}
