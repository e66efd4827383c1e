import { createHash } from 'node:crypto';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import type { Request, Response } from 'express';
import { LRUCache } from 'lru-cache';
import Negotiator from 'negotiator';

const KEPT_BYTES = 64 * 2 ** 20;
const KEPT_ANSWERS = 2000;

/** Best first. */
const ENCODINGS = ['br', 'gzip', 'identity'] as const;
type Encoding = (typeof ENCODINGS)[number];
export type Bodies = { identity: Buffer } & Partial<Record<Encoding, Buffer>>;

export interface RepeatOptions {
  /** Whether the answer is still true. Without it, the answer never changes. */
  holds?: () => boolean;
  /** Set if the query changes the answer. Otherwise `?utm_source=…` gets the same one. */
  readsQuery?: boolean;
}

/** An answer that is the same for everyone who asks a host for an address. Routes may return one. */
export class Repeatable {
  private hashed: string | undefined;

  constructor(
    readonly bodies: Bodies,
    readonly options: RepeatOptions = {},
  ) {}

  /** Hashed once, since a route may return the same megabytes to every voter. */
  get tag(): string {
    this.hashed ??= createHash('sha1').update(this.bodies.identity).digest('base64url');
    return `W/"${this.hashed}"`;
  }
}

/** A crowd has only a handful of these headers between them. */
const acceptedEncodings = new LRUCache<string, Encoding[]>({
  max: 100,
  memoMethod: (header) => {
    const accepted = new Negotiator({ headers: { 'accept-encoding': header } });
    return ENCODINGS.filter((name) => accepted.encoding([name]));
  },
});

class KeptAnswer {
  private readonly tag: string;
  private readonly headers: string[];
  private readonly route: unknown;

  constructor(
    readonly answer: Repeatable,
    request: Request,
    response: Response,
  ) {
    this.route = request.route;
    this.tag = answer.tag;
    response.set('ETag', this.tag).vary('Accept-Encoding');
    this.headers = Object.entries(response.getHeaders()).flat().map(String);
  }

  send(request: IncomingMessage, response: ServerResponse): void {
    // The metrics name a request after its route.
    (request as Request).route = this.route;
    if (request.headers['if-none-match']?.includes(this.tag)) {
      return void response.writeHead(304, this.headers).end();
    }
    const { bodies } = this.answer;
    const accepted = acceptedEncodings.memo(request.headers['accept-encoding'] ?? '');
    const encoding = accepted.find((name) => bodies[name]) ?? 'identity';
    const body = bodies[encoding] ?? bodies.identity;
    const headers = [...this.headers, 'content-length', String(body.length)];
    if (encoding !== 'identity') headers.push('content-encoding', encoding);
    response.writeHead(200, headers).end(body);
  }
}

const pathOf = (url: string) => url.split('?', 1)[0];

/**
 * Gives an answer again from memory, with the headers that it had the first time. Nearly all of a
 * first visit is such answers, and routing one costs several times what sending it does.
 */
export class Repeats {
  private readonly kept = new LRUCache<string, KeptAnswer>({
    max: KEPT_ANSWERS,
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ answer }) => 1 + answer.bodies.identity.length,
  });

  /** Sends the answer, under the headers that are set on the response, and keeps both. */
  send(answer: Repeatable, request: Request, response: Response): void {
    const { originalUrl, headers } = request;
    const address = answer.options.readsQuery ? withQuery(originalUrl) : pathOf(originalUrl);
    const kept = new KeptAnswer(answer, request, response);
    this.kept.set(`${headers.host} ${address}`, kept);
    kept.send(request, response);
  }

  /** Passes on whatever has no answer yet. */
  before(next: RequestListener): RequestListener {
    return (request, response) => {
      const kept = this.find(request);
      if (kept && (kept.answer.options.holds?.() ?? true)) kept.send(request, response);
      else next(request, response);
    };
  }

  private find({ method, headers: { host }, url = '' }: IncomingMessage) {
    if (method !== 'GET') return undefined;
    return this.kept.get(`${host} ${pathOf(url)}`) ?? this.kept.get(`${host} ${withQuery(url)}`);
  }
}

/** A URL with its `?` even where the query is empty, so that it is never taken for a bare path. */
const withQuery = (url: string) => (url.includes('?') ? url : `${url}?`);
