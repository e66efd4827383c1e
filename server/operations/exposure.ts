import ipaddr from 'ipaddr.js';
import type { Settings } from '../platform/settings.ts';

export const EMBEDDED_IN_PUBLIC =
  'A public site is running on the embedded database, which can lose acknowledged picks if the ' +
  'machine loses power. Move it to PostgreSQL with "blindpick backup" and "blindpick restore".';

function isLocal(host: string): boolean {
  const bare = host.replace(/^\[(.*)\]$/, '$1');
  if (!ipaddr.isValid(bare)) return /^[^.]+$|\.(localhost|local|lan|internal)$/.test(bare);
  return !['unicast', 'unspecified'].includes(ipaddr.process(bare).range());
}

/** As far as the settings tell: a public address, or a server open to every interface or a proxy. */
export function looksPublic({ PUBLIC_URL, HOST, TRUST_PROXY }: Settings): boolean {
  if (PUBLIC_URL) return !isLocal(new URL(PUBLIC_URL).hostname);
  return !isLocal(HOST) || TRUST_PROXY !== undefined;
}
