import { Refusal, type ErrorBody } from '../../shared/platform/errors.ts';
import { MINUTE, SECOND } from '../../shared/platform/time.ts';

/** The limit is on silence, so a large file may take as long as it keeps arriving. */
const SILENCE_MS = 20 * SECOND;
/** Some of a moderator's requests wait for the model provider. */
const ADMIN_SILENCE_MS = 2 * MINUTE;

/** The arena, or the way to it, is down for now. What is said of that must not outlast it. */
export class Outage extends Refusal {
  constructor(message = 'The arena cannot be reached.', retryAfterMs?: number) {
    super('unavailable', message, retryAfterMs);
  }
}

/** Only a reload helps: browsers remember a failed import, and after an upgrade the old script is gone. */
export class MissingScript extends Refusal {}

export function missingScript(): never {
  throw new MissingScript('unavailable', 'This page could not be loaded.');
}

async function fetchWhole(path: string, options?: RequestInit): Promise<[Response, Blob]> {
  const limitMs = path.startsWith('/api/v1/admin/') ? ADMIN_SILENCE_MS : SILENCE_MS;
  const patience = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  const waitAfresh = () => {
    clearTimeout(timer);
    timer = setTimeout(() => patience.abort(), limitMs);
  };
  try {
    waitAfresh();
    const response = await fetch(path, { ...options, signal: patience.signal });
    const reader = response.body?.getReader();
    const chunks: BlobPart[] = [];
    for (let chunk; (chunk = (await reader?.read())?.value); waitAfresh()) chunks.push(chunk);
    return [response, new Blob(chunks)];
  } catch {
    throw new Outage(patience.signal.aborted ? 'The arena did not answer in time.' : undefined);
  } finally {
    clearTimeout(timer);
  }
}

/** Fetches from this arena. Whatever goes wrong is thrown as a refusal that a person can read. */
export async function request(
  path: string,
  body?: object,
  moreHeaders?: Record<string, string>,
): Promise<Response> {
  const isFile = body instanceof Uint8Array;
  const post = body && {
    method: 'POST',
    headers: {
      'Content-Type': isFile ? 'application/octet-stream' : 'application/json',
      ...moreHeaders,
    },
    // Chromium sends a blob much faster than the same bytes in an array.
    body: isFile ? new Blob([body as BlobPart]) : JSON.stringify(body),
  };
  const [{ ok, headers }, content] = await fetchWhole(path, post ?? { headers: moreHeaders });
  const response = new Response(content, { headers });
  if (ok) return response;
  const answer = (await response.json().catch(() => undefined)) as
    { error?: ErrorBody } | undefined;
  const error = answer?.error;
  if (!error?.code || error.code === 'unavailable')
    throw new Outage(error?.message, error?.retryAfterMs);
  throw new Refusal(error.code, error.message, error.retryAfterMs);
}

export async function fetchBytes(path: string, body?: object): Promise<Uint8Array> {
  return new Uint8Array(await (await request(path, body)).arrayBuffer());
}

export async function api<Answer>(path: string, body?: object): Promise<Answer> {
  return (await request(`/api/v1${path}`, body)).json() as Promise<Answer>;
}

export const messageOf = (error: unknown) =>
  error instanceof Refusal ? error.message : 'Something went wrong.';
