import { z } from 'zod';
import { pluralOf } from '../../shared/outputs/kinds.ts';
import { counted } from '../../shared/platform/text.ts';
import { idSchema } from '../../shared/platform/validate.ts';
import type { SeasonSummary } from '../../shared/seasons/protocol.ts';
import { route, type Route } from '../platform/http/route.ts';
import { openGraphTags, publicUrlOf, repeatablePage, shellWith } from '../platform/http/shell.ts';
import type { Platform } from '../platform/platform.ts';
import type { SeasonService } from './service.ts';

/** The tags hold nothing that changes at the close, since the page is cached. */
function tagsOf({ title, sample, kind, competitors, prompts }: SeasonSummary, url: string) {
  const field = `${pluralOf(kind)} from ${counted(competitors, 'competitor')} on ${counted(prompts, 'prompt')}`;
  return openGraphTags({
    url,
    title: sample ? `${title} (sample)` : title,
    description: `A blind vote on ${field}.`,
  });
}

export const linkPreviewRoutes = ({ settings }: Platform, service: SeasonService): Route[] =>
  ['', '/standings'].map((below) =>
    route({
      method: 'get',
      path: `/seasons/{id}${below}`,
      summary: "A season's page, with its link preview",
      access: 'public',
      params: z.object({ id: z.string() }),
      async handle({ request, response, params: { id } }) {
        // The page explains a bad id or a database that is down better than an error would.
        const valid = idSchema.safeParse(id).success;
        const season = valid ? await service.summary(id).catch(() => undefined) : undefined;
        if (!season) return void response.send(shellWith(settings, 'index'));
        const url = `${publicUrlOf(settings, request)}/seasons/${id}${below}`;
        return repeatablePage(response, shellWith(settings, 'index', tagsOf(season, url)));
      },
    }),
  );
