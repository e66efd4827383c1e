import { z } from 'zod';
import { route, type Route } from '../platform/http/route.ts';
import type { Platform } from '../platform/platform.ts';
import { visitorAt } from '../platform/visitor.ts';

export const FORWARDING_PATH = '/api/v1/forwarding';
/** Reserved for documentation, so no visitor has it. */
export const MADE_UP_ADDRESS = '192.0.2.1';

export const forwardingSchema = z.object({
  forwarded: z.boolean().describe('The request came with X-Forwarded-For'),
  trusted: z.boolean().describe('TRUST_PROXY covers whatever handed the request over'),
  fooled: z.boolean().describe(`The hub took the sender's address to be ${MADE_UP_ADDRESS}`),
});

/** Lets "blindpick doctor" see the proxy from outside. It gives no address, and needs no token. */
export function forwardingRoutes({ settings }: Platform): Route[] {
  return [
    route({
      method: 'get',
      path: FORWARDING_PATH,
      summary: "How the hub read this request's forwarding header",
      access: 'public',
      answer: forwardingSchema,
      handle: ({ request, visitor }) => ({
        forwarded: 'x-forwarded-for' in request.headers,
        trusted: settings.TRUST_PROXY?.(request.socket.remoteAddress ?? '', 0) ?? false,
        fooled: visitor.address === visitorAt(MADE_UP_ADDRESS, '').address,
      }),
    }),
  ];
}
