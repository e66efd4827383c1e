import type { RequestListener } from 'node:http';
import compression from 'compression';
import express, { type ErrorRequestHandler, type Request, type RequestHandler } from 'express';
import { Refusal } from '../../../shared/platform/errors.ts';
import { isRecord } from '../../../shared/platform/json.ts';
import type { Staff } from '../../../shared/platform/protocol.ts';
import { keepNothing, type Commands, type KeepAnswer } from '../commands.ts';
import type { Platform } from '../platform.ts';
import { RateLimit } from '../rate-limit.ts';
import { asRefusal } from '../refusals.ts';
import type { Identify } from '../visitor.ts';
import type { Action, Gate } from './gate.ts';
import { securityHeaders } from './headers.ts';
import { answerOnce, isCommand } from './idempotency.ts';
import { openApiRoute } from './openapi.ts';
import { Pacing } from './pacing.ts';
import { Repeatable, Repeats } from './repeats.ts';
import { MAX_BODY_BYTES, type Route } from './route.ts';
import { siteRouter, type Site } from './site.ts';

interface WebAppParts {
  /** Asked again whenever the settings change. */
  offered(): { routes: Route[]; site: Site };
  identify: Identify;
  gate: Gate;
  commands: Commands;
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

// Other sites' forms cannot send JSON, so they cannot vote in a visitor's name.
const requireJson: RequestHandler = (request, _response, next) => {
  if (request.is('json')) return next();
  throw new Refusal('invalid', 'Send a JSON body, with "Content-Type: application/json".');
};

/** A request's fields as its route reads them, so that ignored ones cannot fill the audit log. */
function fieldsOf(route: Route, request: Request, part: 'query' | 'body' | 'params') {
  const given: unknown = request[part];
  const fields = route[part] && (route[part].safeParse(given).data ?? given);
  return isRecord(fields) ? fields : {};
}

function actionOf(route: Route, request: Request, { name }: Staff): Action {
  const risky = route.attractsSecrets && !route.body?.safeParse(request.body).success;
  const body = risky ? {} : fieldsOf(route, request, 'body');
  const input = {
    ...fieldsOf(route, request, 'query'),
    ...(route.audited?.(body) ?? body),
    ...fieldsOf(route, request, 'params'),
  };
  return {
    actor: name,
    action: route.summary,
    request: `${request.method} ${request.path}`,
    input,
  };
}

/** Roles, the rate limit, repeats and the audit log are seen to here, so that no route can forget one. */
function handlersFor(
  route: Route,
  { gate, identify, commands }: WebAppParts,
  requests: RateLimit,
  repeats: Repeats,
): RequestHandler[] {
  const admitted = new WeakMap<Request, Staff>();
  const admit: RequestHandler = async (request, _response, next) => {
    const staff = await gate.admit(request, identify(request));
    if (route.access === 'admin' && staff.role !== 'admin') {
      await gate.record(actionOf(route, request, staff), () => {
        throw new Refusal('forbidden', 'Only an admin may do this.');
      });
    }
    admitted.set(request, staff);
    next();
  };
  const count: RequestHandler = async (request, _response, next) => {
    if (!route.unlimited) await requests.spend(identify(request));
    next();
  };
  const answer: RequestHandler = async (request, response) => {
    response.status(route.status ?? 200).set('Cache-Control', 'no-store');
    const staff = admitted.get(request);
    const exchange = { request, response, visitor: identify(request), actor: staff?.name ?? '' };
    const logged = staff && (route.method !== 'get' || route.logged);
    const work = async (keepAnswer: KeepAnswer): Promise<unknown> => {
      const run = () => route.run({ ...exchange, keepAnswer });
      return await (logged ? gate.record(actionOf(route, request, staff), run) : run());
    };
    const result = await (isCommand(route)
      ? answerOnce(commands, exchange, { making: route.making }, work)
      : work(keepNothing));
    if (result instanceof Repeatable) repeats.send(result, request, response);
    else if (result !== undefined) response.json(result);
  };
  const limit = route.maxBodyBytes ?? MAX_BODY_BYTES;
  return [
    // Access comes first, so that a stranger's large body is never read.
    route.access === 'public' ? count : admit,
    ...(route.body ? [requireJson, express.json({ limit })] : []),
    answer,
  ];
}

export function createWebApp(platform: Platform, parts: WebAppParts): RequestListener {
  const pacing = new Pacing(platform.turns);
  const requests = new RateLimit('requests', platform.settings.REQUESTS_PER_MINUTE);

  function assemble(): RequestListener {
    const { routes, site } = parts.offered();
    const repeats = new Repeats();
    const app = express().use(securityHeaders(platform, site), compression());
    for (const route of [...routes, openApiRoute(routes)]) {
      const path = route.path.replace(/\{(\w+)\}/g, ':$1');
      app[route.method](path, ...handlersFor(pacing.paced(route), parts, requests, repeats));
    }
    app.use(siteRouter(site, repeats));
    app.use(() => {
      throw new Refusal('not-found', 'There is nothing at this address.');
    });
    return repeats.before(app.use(answerErrors(platform)));
  }

  // Routes, headers, pages and kept answers all follow from the settings, so all are made afresh.
  let current = assemble();
  platform.changes.listen('settings', () => (current = assemble()));
  return (request, response) => current(request, response);
}
