import type { Server } from 'node:http';
import type { Request } from 'express';
import { SECOND } from '../../../shared/time.ts';
import type { Platform } from '../platform.ts';

const DRAIN_MS = 5 * SECOND;

/**
 * Makes a shutdown begin by refusing new connections and answering what was already asked.
 * Call it after the hub has attached, so that the hub closes its sockets only afterwards.
 */
export function drainOnEnd(server: Server, { activity, lifetime }: Platform): void {
  server.prependListener('request', (request, response) => {
    if (lifetime.signal.aborted) response.setHeader('Connection', 'close');
    // A long poll waits on purpose, and the hub counts the events that it carries.
    if (request.url?.startsWith('/socket.io/')) return;
    const began = activity.begin();
    response.once('close', () => {
      const { path = 'file' } = ((request as Request).route ?? {}) as { path?: string | string[] };
      const name = `${request.method} ${Array.isArray(path) ? 'page' : path}`;
      const outcome = response.writableEnded ? String(response.statusCode) : 'abandoned';
      activity.end('http', name, outcome, began);
    });
  });
  lifetime.onEnd(() => {
    server.close();
    return activity.drained(DRAIN_MS);
  });
}
