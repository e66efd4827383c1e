import { z } from 'zod';
import { idSchema } from '../../shared/platform/validate.ts';
import { problemSchema, submissionSchema } from '../../shared/seasons/manifest.ts';
import {
  maskedFilesSchema,
  seasonContentsSchema,
  seasonStateSchema,
} from '../../shared/seasons/protocol.ts';
import { MEGABYTE } from '../../shared/outputs/size.ts';
import { route, type Route } from '../platform/http/route.ts';
import type { Platform } from '../platform/platform.ts';
import { checkSubmission, importSubmission } from './importing.ts';
import type { SeasonService } from './service.ts';

const MAX_SUBMISSION_BYTES = 16 * MEGABYTE;

const params = z.object({ id: idSchema });

export function seasonAdminRoutes(platform: Platform, service: SeasonService): Route[] {
  const maxGlbMb = platform.settings.SEASON_GLB_MB;
  const step = (name: 'open' | 'close', summary: string) =>
    route({
      method: 'post',
      path: `/api/v1/admin/seasons/{id}/${name}`,
      summary,
      access: 'admin',
      params,
      answer: seasonStateSchema,
      handle: ({ params: { id } }) => service[name](id).then(() => service.state(id)),
    });

  return [
    route({
      method: 'get',
      path: '/api/v1/admin/seasons',
      summary: 'Every season, drafts too, with what each still lacks',
      access: 'admin',
      answer: z.object({ seasons: z.array(seasonStateSchema), maxGlbMb: z.number() }),
      handle: async () => ({ seasons: await service.states(), maxGlbMb }),
    }),
    route({
      method: 'get',
      path: '/api/v1/admin/seasons/{id}',
      summary: "A season's plan, and every output by name with its address",
      access: 'admin',
      logged: true,
      params,
      answer: seasonContentsSchema,
      handle: ({ params }) => service.contents(params.id),
    }),
    route({
      method: 'get',
      path: '/api/v1/admin/seasons/{id}/masked',
      summary: "The names that are masked in a season's outputs, by each original's hash",
      access: 'admin',
      logged: true,
      params,
      answer: maskedFilesSchema,
      handle: ({ params }) => service.maskedNames(params.id),
    }),
    route({
      method: 'post',
      path: '/api/v1/admin/seasons/check',
      summary: 'List all that is wrong with a plan and its outputs, and change nothing',
      access: 'admin',
      maxBodyBytes: MAX_SUBMISSION_BYTES,
      body: submissionSchema,
      answer: z.object({ problems: z.array(problemSchema) }),
      handle: async ({ body }) => ({ problems: await checkSubmission(platform.database, body) }),
    }),
    route({
      method: 'post',
      path: '/api/v1/admin/seasons',
      summary: 'Make or change a draft, with outputs whose files have been uploaded',
      access: 'admin',
      maxBodyBytes: MAX_SUBMISSION_BYTES,
      body: submissionSchema,
      answer: seasonStateSchema,
      handle: ({ body }) =>
        importSubmission(platform, body).then(() => service.state(body.plan.id)),
    }),
    step('open', 'Open a draft whose every output is there or recorded as a failure'),
    step('close', 'Close a season, and freeze its results for good'),
    route({
      method: 'post',
      path: '/api/v1/admin/seasons/{id}/delete',
      summary: 'Delete a draft, which frees its id',
      access: 'admin',
      params,
      answer: z.object({ id: z.string(), title: z.string() }),
      handle: ({ params }) => service.delete(params.id),
    }),
  ];
}
