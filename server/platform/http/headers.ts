import type { RequestHandler } from 'express';
import helmet from 'helmet';
import type { Platform } from '../platform.ts';

export function securityHeaders({ settings }: Platform): RequestHandler {
  return helmet({
    contentSecurityPolicy: {
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        // The GLB viewer's decoders are WebAssembly in workers, and its textures are blobs.
        scriptSrc: ["'self'", "'wasm-unsafe-eval'"],
        workerSrc: ["'self'", 'blob:'],
        imgSrc: ["'self'", 'blob:'],
        baseUri: ["'none'"],
        objectSrc: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    // Many arenas run on plain http in a local network, where these two only cause warnings.
    crossOriginOpenerPolicy: settings.PUBLIC_URL?.startsWith('https:') ?? false,
    strictTransportSecurity: settings.PUBLIC_URL?.startsWith('https:') ?? false,
    xFrameOptions: { action: 'deny' },
  });
}
