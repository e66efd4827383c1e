import { setTimeout as delay } from 'node:timers/promises';
import type { Dispatcher } from 'undici';
import type { z } from 'zod';
import { INDEX_FILE, type BundleIndex } from '../../../shared/open-data/bundles.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { RELEASE } from '../../platform/package-path.ts';
import { gunzipped } from '../../ratings/formats/source.ts';
import { parseIndex, parseJson } from './folder.ts';

/** The limit for files whose size no manifest gives. A century of daily bundles lists in a tenth of it. */
export const MAX_JSON_BYTES = 256 * 1024 * 1024;

/** A long chain has more files than an arena lets one address fetch in a minute. */
const RATE_LIMIT = { waits: 3, longestSeconds: 60 };

const MOST_REDIRECTS = 20;

interface Response extends Dispatcher.ResponseData {
  url: string;
}

const causeOf = (error: unknown) => {
  const { cause = error } = error as Error;
  const { message, code } = cause as NodeJS.ErrnoException;
  return message || code;
};

export async function* bytesOf(response: Response, maxBytes = Infinity) {
  const { body, headers, url } = response;
  const pieces: AsyncIterable<Buffer> = body;
  let received = 0;
  try {
    for await (const piece of headers['content-encoding'] === 'gzip' ? gunzipped(pieces) : pieces) {
      received += piece.length;
      if (received > maxBytes) throw new Error(`it runs past ${maxBytes} bytes`);
      yield piece;
    }
  } catch (error) {
    throw new Refusal('unavailable', `Cannot read ${url}: ${causeOf(error)}`);
  } finally {
    body.destroy();
  }
}

/** An arena's public files, as anyone can fetch them. */
export class RemoteArena {
  private readonly base: string;
  /** `fetch` costs several times the CPU for each file, and a year has thousands of them. */
  private readonly request = import('undici').then(({ Agent, interceptors, request }) => {
    const dispatcher = new Agent().compose(
      interceptors.redirect({ maxRedirections: MOST_REDIRECTS }),
    );
    const headers = { 'accept-encoding': 'gzip', 'user-agent': `Blindpick/${RELEASE}` };
    return (url: string) => request(url, { dispatcher, headers });
  });

  /** The arena's own address, or that of its data page or of anything below it. */
  constructor(address: string) {
    if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
      throw new Refusal('invalid', "An arena's address starts with http:// or https://.");
    }
    const { origin, pathname } = new URL(address);
    this.base = origin + pathname.replace(/\/data(\/.*)?$|\/+$/, '');
  }

  async get(path: string, waitsLeft = RATE_LIMIT.waits): Promise<Response> {
    const [url, request] = [this.base + path, await this.request];
    const response = await request(url).catch((error: unknown) => {
      throw new Refusal('unavailable', `Cannot reach ${this.base}: ${causeOf(error)}`);
    });
    const { statusCode, headers, body } = response;
    if (statusCode >= 200 && statusCode < 300) return { ...response, url };
    await body.dump();
    const seconds = Number(headers['retry-after'] ?? Infinity);
    if (statusCode === 429 && waitsLeft > 0 && seconds <= RATE_LIMIT.longestSeconds) {
      await delay(seconds * SECOND);
      return this.get(path, waitsLeft - 1);
    }
    throw new Refusal('unavailable', `${url} answered ${statusCode}.`);
  }

  private async bytes(path: string): Promise<Buffer> {
    const pieces: Buffer[] = [];
    for await (const piece of bytesOf(await this.get(path), MAX_JSON_BYTES)) pieces.push(piece);
    return Buffer.concat(pieces);
  }

  async json<Schema extends z.ZodType>(path: string, schema: Schema) {
    return parseJson(await this.bytes(path), schema, path);
  }

  /** An unlisted chain is in it only if it is named. */
  async index(named: string[] = []): Promise<BundleIndex> {
    const query = named.length > 0 ? `?chains=${encodeURIComponent(named.join())}` : '';
    return parseIndex(await this.bytes(`/data/bundles/${INDEX_FILE}${query}`));
  }
}
