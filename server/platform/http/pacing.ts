// Public requests take turns unless their route says otherwise, so that none can hold up the picks.
import { finished, Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { LRUCache } from 'lru-cache';
import { Refusal } from '../../../shared/platform/errors.ts';
import { isRecord } from '../../../shared/platform/json.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { tooMany } from '../rate-limit.ts';
import type { Turn, Turns } from '../turns.ts';
import { gzipInBlocks, packWholeTexts } from './packing.ts';
import { Repeatable } from './repeats.ts';
import type { Route } from './route.ts';

/** Requests that are waiting or being answered. */
export const MOST_OPEN = { address: 200, hub: 5000 };
const RETRY_MS = 5 * SECOND;

/** A stream's bytes are packed and sent after the turn that made them, so their cost is reckoned. */
const BYTES_PER_MS = { packed: 60_000, plain: 500_000 };

/** A packer takes up to this long to start and end, however short the answer. */
const PACKER_MS = 1;

type Piece = string | Uint8Array;

const places = new WeakMap<Response, { turn: Turn; again(): Promise<Turn> }>();

/** For a handler that from here on only waits, for a thread or for another server. */
export function endTurn(response: Response): void {
  places.get(response)?.turn.end();
}

/**
 * Takes a turn for each piece, no faster than the client reads, and stops when the client leaves.
 * A generator makes its pieces within those turns. A stream's are awaited between them.
 * A failure on the way cuts the connection, so that a part is never taken for the whole.
 */
export async function sendInTurns(response: Response, content: AsyncIterable<Piece>) {
  // Brotli would hold megabytes for each open download.
  const { req: request } = response;
  request.headers['accept-encoding'] = request.acceptsEncodings('gzip') || 'identity';
  const awaited = content instanceof Readable;
  const packsHere = !awaited && request.headers['accept-encoding'] === 'gzip';
  if (packsHere) response.set('Content-Encoding', 'gzip').vary('Accept-Encoding');
  response.flushHeaders();
  const packsLater = !packsHere && response.hasHeader('Content-Encoding');
  const bytesPerMs = BYTES_PER_MS[packsLater ? 'packed' : 'plain'];
  places.get(response)?.turn.end(packsLater ? PACKER_MS : 0);
  if (awaited) finished(response, () => content.destroy());

  const again = () => places.get(response)?.again();
  async function* paced() {
    const sent: AsyncIterable<Piece> = packsHere ? gzipInBlocks(content) : content;
    const pieces = sent[Symbol.asyncIterator]();
    const read = () => pieces.next();
    let turn: Turn | undefined;
    try {
      for (;;) {
        turn = awaited ? undefined : await again();
        if (response.destroyed) return;
        const piece = await (turn ? turn.run(read) : read());
        if (piece.done) return;
        turn ??= await again();
        turn?.end(piece.value.length / bytesPerMs);
        yield piece.value;
      }
    } finally {
      turn?.end();
      await pieces.return?.();
    }
  }
  try {
    await pipeline(paced(), response);
  } catch (error) {
    if (!isRecord(error) || error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  }
}

/** An answer also serves whoever was already waiting when it was begun, so none is ever stale. */
function sharingAnswers(route: Route) {
  const latest = new LRUCache<string, { begun: number; answer: unknown }>({ max: 20 });
  let begun = 0;
  return (exchange: Parameters<Route['run']>[0]) => {
    const [arrived, { originalUrl }] = [begun, exchange.request];
    return async () => {
      const made = latest.get(originalUrl);
      if (made && made.begun > arrived) return made.answer;
      const fresh = { begun: ++begun, answer: await route.run(exchange) };
      if (route.sameForAll) latest.set(originalUrl, fresh);
      return fresh.answer;
    };
  };
}

export class Pacing {
  private readonly open = new Map<string, number>();
  private openInAll = 0;

  constructor(private readonly turns: Turns) {}

  paced(route: Route): Route {
    const { access, atOnce } = route;
    if (access !== 'public') return route;
    const arrive = sharingAnswers(route);
    return {
      ...route,
      run: async (exchange) => {
        const { request, response, visitor } = exchange;
        packWholeTexts(response);
        if (atOnce === true || atOnce?.(request.path)) return route.run(exchange);
        if (response.destroyed) return undefined;
        this.admit(visitor.address, response);
        const answer = arrive(exchange);
        const again = () => this.turns.take(visitor.address);
        const turn = await again();
        places.set(response, { turn, again });
        return turn.run(async () => {
          try {
            const result = response.destroyed ? undefined : await answer();
            if (result === undefined || result instanceof Repeatable) return result;
            return void response.json(result);
          } finally {
            turn.end();
          }
        });
      },
    };
  }

  private admit(address: string, response: Response): void {
    const count = (step: number) => {
      const open = (this.open.get(address) ?? 0) + step;
      if (open > 0) this.open.set(address, open);
      else this.open.delete(address);
      this.openInAll += step;
    };
    if ((this.open.get(address) ?? 0) >= MOST_OPEN.address) {
      throw tooMany('requests at once from this address', RETRY_MS);
    }
    if (this.openInAll >= MOST_OPEN.hub) {
      throw new Refusal('unavailable', 'Too many requests are waiting. Try again.', RETRY_MS);
    }
    count(1);
    response.once('close', () => count(-1));
  }
}
