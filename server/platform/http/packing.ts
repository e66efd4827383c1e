import { gzipSync } from 'node:zlib';
import type { Response } from 'express';
import { LRUCache } from 'lru-cache';

/** A shorter text fits one packet as it is. */
const LEAST_CHARACTERS = 1024;

/** Found by the text itself, so what is kept is never stale, and never another visitor's. */
const packed = new LRUCache<string, Buffer>({
  max: 200,
  maxSize: 8 * 2 ** 20,
  sizeCalculation: (bytes, text) => bytes.length + text.length,
  memoMethod: (text) => gzipSync(text, { level: 4 }),
});

/**
 * Has `send` and `json` pack a text once for all who get it. The `compression` middleware would
 * start a stream for each of them, which costs more than all the rest of most requests.
 */
export function packWholeTexts(response: Response): void {
  const send = response.send.bind(response);
  response.send = (body: unknown) => {
    const isLong = typeof body === 'string' && body.length >= LEAST_CHARACTERS;
    if (!isLong || !response.req.acceptsEncodings('gzip')) return send(body);
    const [type] = (response.get('Content-Type') ?? 'text/html').split(';');
    response.set({ 'Content-Type': `${type}; charset=utf-8`, 'Content-Encoding': 'gzip' });
    response.vary('Accept-Encoding');
    return send(packed.memo(body));
  };
}
