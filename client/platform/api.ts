import { Refusal, type ErrorBody } from '../../shared/protocol/errors.ts';

/** Fetches from this arena. Whatever goes wrong is thrown as a refusal that a person can read. */
export async function request(path: string, body?: object): Promise<Response> {
  const post = body && {
    method: 'POST',
    headers: { 'Content-Type': 'application/json' },
    body: JSON.stringify(body),
  };
  const response = await fetch(path, post).catch(() => undefined);
  if (response?.ok) return response;
  const answer = (await response?.json().catch(() => undefined)) as
    { error?: ErrorBody } | undefined;
  const { code = 'unavailable', message = 'The arena cannot be reached.' } = answer?.error ?? {};
  throw new Refusal(code, message);
}

export async function api<Answer>(path: string, body?: object): Promise<Answer> {
  return (await request(`/api/v1${path}`, body)).json() as Promise<Answer>;
}

export const messageOf = (error: unknown) =>
  error instanceof Refusal ? error.message : 'Something went wrong.';
