import { promisify } from 'node:util';
import { brotliCompress, constants, gzip } from 'node:zlib';
import { LRUCache } from 'lru-cache';
import { z } from 'zod';
import { LIBRARIES_PATH } from '../../../shared/outputs/libraries.ts';
import { hashSchema } from '../../../shared/outputs/protocol.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { endTurn } from '../../platform/http/pacing.ts';
import { Repeatable } from '../../platform/http/repeats.ts';
import { route } from '../../platform/http/route.ts';
import { noSuchFile } from '../files.ts';
import type { LibraryStore } from './store.ts';

/** The best quality takes seconds for a large library, while a reveal's crowd waits. */
const QUICK_BROTLI = { params: { [constants.BROTLI_PARAM_QUALITY]: 6 } };

/** A whole crowd asks for a library at one moment, so it is packed once and then sent from memory. */
export function libraryRoute(store: LibraryStore) {
  const answers = new LRUCache<string, Repeatable>({
    max: 8,
    ttl: MINUTE,
    ttlAutopurge: true,
    ignoreFetchAbort: true,
    async fetchMethod(hash) {
      const identity = await store.content(hash);
      if (!identity) throw noSuchFile();
      const packing = [
        promisify(brotliCompress)(identity, QUICK_BROTLI),
        promisify(gzip)(identity),
      ];
      const [br, gzipped] = await Promise.all(packing);
      return new Repeatable({ identity, br, gzip: gzipped });
    },
  });
  return route({
    method: 'get',
    path: `${LIBRARIES_PATH}/{sha256}`,
    summary: 'A file that a page loads, as its CDN sent it',
    access: 'public',
    params: z.object({ sha256: hashSchema }),
    async handle({ params, response }) {
      endTurn(response);
      const answer = await answers.forceFetch(params.sha256);
      // As plain text in a sandbox, it cannot run as one of the arena's own scripts.
      response.type('text').set({
        'Cache-Control': 'public, max-age=31536000, immutable',
        'Content-Security-Policy': "sandbox; default-src 'none'",
      });
      return answer;
    },
  });
}
