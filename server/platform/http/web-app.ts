import compression from 'compression';
import express, { type ErrorRequestHandler, type Express, type RequestHandler } from 'express';
import { isRecord } from '../../../shared/json.ts';
import { Refusal } from '../../../shared/protocol/errors.ts';
import { sameSecret } from '../admin-token.ts';
import type { Platform } from '../platform.ts';
import { asRefusal } from '../refusals.ts';
import type { Identify } from '../visitor.ts';
import { securityHeaders } from './headers.ts';
import { openApiRoute } from './openapi.ts';
import { MAX_BODY_BYTES, type Route } from './route.ts';
import { siteRouter } from './site.ts';

interface WebAppParts {
  routes: Route[];
  pages: readonly string[];
  identify: Identify;
  adminToken: string;
}

/** Express and its body parser mark a fault of the request with a 4xx status. */
function requestFault(error: unknown): Refusal | undefined {
  if (error instanceof Refusal || !isRecord(error)) return undefined;
  if (typeof error.status !== 'number' || error.status >= 500) return undefined;
  if (error.type === 'entity.too.large') {
    return new Refusal('too-large', `The body is over this route's ${Number(error.limit)} bytes.`);
  }
  const notJson = error.type === 'entity.parse.failed';
  return new Refusal(
    'invalid',
    notJson ? 'The body is not a JSON object.' : 'The request is malformed.',
  );
}

function answerErrors({ log }: Platform): ErrorRequestHandler {
  return (error, _request, response, next) => {
    if (response.headersSent) return next(error);
    const { status, body, retryAfterMs } = requestFault(error) ?? asRefusal(error, log);
    if (retryAfterMs) response.set('Retry-After', String(Math.ceil(retryAfterMs / 1000)));
    if (status === 401) response.set('WWW-Authenticate', 'Bearer');
    response.status(status).set('Cache-Control', 'no-store').json({ error: body });
  };
}

export function createWebApp(platform: Platform, parts: WebAppParts): Express {
  const requireAdmin: RequestHandler = (request, _response, next) => {
    const token = /^Bearer +(\S+)$/i.exec(request.headers.authorization ?? '')?.[1] ?? '';
    if (sameSecret(token, parts.adminToken)) return next();
    throw new Refusal('unauthorized', 'This needs the admin token, as "Authorization: Bearer".');
  };
  // Other sites' forms cannot send JSON, so they cannot vote in a visitor's name.
  const requireJson: RequestHandler = (request, _response, next) => {
    if (request.is('json')) return next();
    throw new Refusal('invalid', 'Send a JSON body, with "Content-Type: application/json".');
  };

  const app = express().use(securityHeaders(platform), compression());
  for (const route of [...parts.routes, openApiRoute(parts.routes)]) {
    const limit = route.maxBodyBytes ?? MAX_BODY_BYTES;
    app[route.method](
      route.path.replace(/\{(\w+)\}/g, ':$1'),
      // Access comes first, so that a stranger's large body is never read.
      ...(route.access === 'public' ? [] : [requireAdmin]),
      ...(route.body ? [requireJson, express.json({ limit })] : []),
      async (request, response) => {
        response.status(route.status ?? 200).set('Cache-Control', 'no-store');
        const actor = route.access === 'public' ? '' : 'admin token';
        const visitor = parts.identify(request);
        const answer = await route.run({ request, response, visitor, actor });
        if (answer !== undefined) response.json(answer);
      },
    );
  }
  app.use(siteRouter(parts.pages));
  app.use(() => {
    throw new Refusal('not-found', 'There is nothing at this address.');
  });
  return app.use(answerErrors(platform));
}
