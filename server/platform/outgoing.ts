import type { Dispatcher, RequestInit } from 'undici';

let patientAgent: Dispatcher | undefined;

/** Node's own fetch gives up after 300 silent seconds. Here only the signal ends a wait. */
export async function patientFetch(url: string, init: RequestInit) {
  // Loaded late, since most processes never ask another server for anything.
  const { Agent, EnvHttpProxyAgent, fetch } = await import('undici');
  const Kind = process.env.NODE_USE_ENV_PROXY === '1' ? EnvHttpProxyAgent : Agent;
  patientAgent ??= new Kind({ headersTimeout: 0, bodyTimeout: 0 });
  return fetch(url, { ...init, dispatcher: patientAgent });
}
