import { OpenApiGeneratorV31, type RouteConfig } from '@asteasolutions/zod-to-openapi';
import { z } from 'zod';
import { isCommand, keyHeaderSchema } from './idempotency.ts';
import type { Repeatable } from './repeats.ts';
import { route, type Route } from './route.ts';
import { packedPage } from './shell.ts';

const errorSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    retry: z.boolean(),
    retryAfterMs: z.number().optional(),
  }),
});

const asJson = (schema: z.ZodType) => ({ 'application/json': { schema } });

function describe(described: Route): RouteConfig {
  const { method, path, summary, access, params, query, body, ...rest } = described;
  const headers = isCommand(described) ? keyHeaderSchema : undefined;
  return {
    method,
    path,
    summary,
    ...(access !== 'public' && { security: [{ bearer: [] }], 'x-role': access }),
    request: { params, query, headers, ...(body && { body: { content: asJson(body) } }) },
    responses: {
      [rest.status ?? 200]: {
        description: 'Success',
        ...(rest.answer && { content: asJson(rest.answer) }),
      },
      default: { description: 'A refusal or a failure', content: asJson(errorSchema) },
    },
  };
}

export function openApiRoute(routes: Route[]): Route {
  const generate = () =>
    new OpenApiGeneratorV31([
      {
        type: 'component',
        componentType: 'securitySchemes',
        name: 'bearer',
        component: { type: 'http', scheme: 'bearer' },
      },
      ...routes.map((each) => ({ type: 'route' as const, route: describe(each) })),
    ]).generateDocument({ openapi: '3.1.0', info: { title: 'Blindpick', version: '1' } });

  let document: Repeatable | undefined;
  return route({
    method: 'get',
    path: '/api/v1/openapi.json',
    summary: 'This description',
    access: 'public',
    handle({ response }) {
      response.type('json');
      return (document ??= packedPage(JSON.stringify(generate())));
    },
  });
}
