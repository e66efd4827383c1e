import { once } from 'node:events';
import type { Server } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { Refusal } from '../../../shared/protocol/errors.ts';
import type { Settings } from '../settings.ts';

// A crowd connects all at once. The system caps this at its own limit.
const BACKLOG = 65_535;

/** Where a server bound to this host is reached from the same machine. */
export function localUrl(host: string, port: number): string {
  const reachable = { '0.0.0.0': '127.0.0.1', '::': '::1' }[host] ?? host;
  return `http://${isIPv6(reachable) ? `[${reachable}]` : reachable}:${port}`;
}

export async function listen(server: Server, { HOST, PORT }: Settings): Promise<string> {
  try {
    await once(server.listen({ host: HOST, port: PORT, backlog: BACKLOG }), 'listening');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const cause = code === 'EADDRINUSE' ? 'it is in use' : code;
    throw new Refusal('conflict', `Cannot listen on HOST ${HOST}, PORT ${PORT}: ${cause}.`);
  }
  return localUrl(HOST, (server.address() as AddressInfo).port);
}
