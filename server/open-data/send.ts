import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { Response } from 'express';
import { isRecord } from '../../shared/json.ts';

/** Open data may be read from any site's script, such as a notebook's. */
const SHARED_FREELY = {
  'Access-Control-Allow-Origin': '*',
  'Cross-Origin-Resource-Policy': 'cross-origin',
  Link: '<https://creativecommons.org/licenses/by/4.0/>; rel="license"',
};

/**
 * Reads no faster than the client does, and stops when it leaves. A failure on the way cuts the
 * connection, so that a part is never taken for the whole.
 */
export async function sendFile(
  response: Response,
  name: string,
  content: string | AsyncIterable<string | Buffer>,
): Promise<void> {
  response.set(SHARED_FREELY).type(extname(name));
  if (typeof content === 'string') return void response.send(content);
  if (response.req.method === 'HEAD') return void response.end();
  try {
    await pipeline(content, response);
  } catch (error) {
    if (!isRecord(error) || error.code !== 'ERR_STREAM_PREMATURE_CLOSE') throw error;
  }
}
