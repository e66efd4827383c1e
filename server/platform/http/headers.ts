import { createHash } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import cors from 'cors';
import { Router, type RequestHandler } from 'express';
import helmet from 'helmet';
import { EARLY_SOCKET_SCRIPT } from '../../../shared/platform/early-socket.ts';
import type { Platform } from '../platform.ts';
import type { Settings } from '../settings.ts';
import type { Site } from './site.ts';

/** The name under which this request reached the arena, unless it is no name at all. */
export function hostOf({ headers }: IncomingMessage): string {
  const host = headers.host ?? '';
  return /^([\w.-]+|\[[\da-f:]+\])(:\d+)?$/i.test(host) ? host : 'localhost';
}

const EARLY_SOCKET_HASH = `'sha256-${createHash('sha256').update(EARLY_SOCKET_SCRIPT).digest('base64')}'`;

type Source = string | ((request: IncomingMessage) => string);

interface Page {
  framable: boolean;
  connectsTo: Source[];
  /** OBS applies its Custom CSS box by adding a style element. */
  restylable?: boolean;
}

function headersFor(settings: Settings, page: Page) {
  // In a sandboxed frame, Safari matches nothing to 'self', so the arena is named as well.
  const publicOrigin = settings.PUBLIC_URL ? [new URL(settings.PUBLIC_URL).origin] : [];
  const own: Source[] = page.framable ? ["'self'", hostOf, ...publicOrigin] : ["'self'"];
  const secure = settings.PUBLIC_URL?.startsWith('https:') ?? false;
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: own,
        connectSrc: [...own, ...page.connectsTo],
        // The GLB viewer's decoders are WebAssembly in workers, and its textures are inline.
        scriptSrc: [...own, "'wasm-unsafe-eval'", EARLY_SOCKET_HASH],
        workerSrc: [...own, 'blob:'],
        imgSrc: [...own, 'blob:', 'data:'],
        ...(page.restylable && { styleSrc: [...own, "'unsafe-inline'"] }),
        baseUri: ["'none'"],
        objectSrc: ["'none'"],
        formAction: ["'self'"],
        // Left out where framing is allowed: even `*` would refuse a host that is a local file.
        ...(!page.framable && { frameAncestors: ["'none'"] }),
      },
    },
    // Many arenas run on plain http in a local network, where these two only cause warnings.
    crossOriginOpenerPolicy: secure,
    strictTransportSecurity: secure,
    crossOriginResourcePolicy: { policy: page.framable ? 'cross-origin' : 'same-origin' },
    xFrameOptions: !page.framable && { action: 'deny' },
  });
}

export function securityHeaders({ settings }: Platform, site: Site): RequestHandler {
  const socket: Source[] = [
    (request) => `ws://${hostOf(request)} wss://${hostOf(request)}`,
    ...(settings.PUBLIC_URL ? [new URL(settings.PUBLIC_URL).origin.replace('http', 'ws')] : []),
  ];
  const done: RequestHandler = (_request, _response, next) => next('router');
  const shareable: RequestHandler = (_request, response, next) => {
    response.set('Cross-Origin-Resource-Policy', 'cross-origin');
    next();
  };
  const router = Router();
  for (const { path, restylable, connectsTo = [] } of site.framable) {
    const page = { framable: true, restylable, connectsTo: [...socket, 'blob:', ...connectsTo] };
    router.get(path, headersFor(settings, page), done);
  }
  return router
    .use(headersFor(settings, { framable: false, connectsTo: ['blob:'] }))
    .get(site.readableAnywhere, cors(), shareable);
}
