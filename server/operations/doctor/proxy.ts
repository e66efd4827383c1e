import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { json } from 'node:stream/consumers';
import { SECOND } from '../../../shared/platform/time.ts';
import type { Settings } from '../../platform/settings.ts';
import { namesProxy } from '../exposure.ts';
import {
  FORWARDING_PATH,
  forwardingSchema,
  MADE_UP_ADDRESS,
  NAME_VISITORS,
  ONE_ADDRESS,
} from '../forwarding.ts';
import { causeOf, fine, problem, warning, type Finding } from './finding.ts';

const PATIENCE_MS = 5 * SECOND;
const SET_TRUST =
  "Set TRUST_PROXY to the proxy's address, or unset it for a proxy on this machine.";
const FOOLED = 'The hub believed an address that this visitor made up.';

function visit(url: string, headers: Record<string, string>) {
  return (url.startsWith('https:') ? https : http).get(url, {
    headers: { 'User-Agent': 'Blindpick doctor', ...headers },
    signal: AbortSignal.timeout(PATIENCE_MS),
  });
}

/** What the hub saw, set against the connection that the doctor really made. */
async function askForwarding(site: string, headers: Record<string, string> = {}) {
  // A failure after the headers is reported by the body, which then cannot be read.
  const request = visit(site + FORWARDING_PATH, headers).on('error', () => undefined);
  const [response] = (await once(request, 'response')) as [IncomingMessage];
  const { localAddress, localPort } = response.socket;
  const { data } = forwardingSchema.safeParse(await json(response).catch(() => undefined));
  if (!data) throw new Error(`status ${response.statusCode}, and not from a hub`);
  return {
    ...data,
    // A hub speaks no TLS, and a tunnel on its machine makes a connection of its own.
    relayed:
      site.startsWith('https:') || (data.loopback !== undefined && data.peerPort !== localPort),
    knownAsLocal: data.loopback !== undefined && data.loopback === localAddress,
  };
}
type Sighting = Awaited<ReturnType<typeof askForwarding>>;

function passesWebSockets(site: string): Promise<boolean> {
  const headers = {
    Connection: 'Upgrade',
    Upgrade: 'websocket',
    'Sec-WebSocket-Version': '13',
    'Sec-WebSocket-Key': randomBytes(16).toString('base64'),
  };
  const request = visit(`${site}/socket.io/?EIO=4&transport=websocket`, headers);
  return new Promise<boolean>((resolve) => {
    request.on('upgrade', (_response, socket) => resolve(socket.destroy().destroyed));
    request.on('response', () => resolve(false)).on('error', () => resolve(false));
  }).finally(() => request.destroy());
}

function judgeWithoutHeader(plain: Sighting, claiming: Sighting): Finding | undefined {
  if (!plain.relayed) {
    // Only this machine is believed by default, and the doctor is on it.
    if (!claiming.fooled || plain.loopback) return undefined;
    return problem(FOOLED, 'Nothing stands in front of this hub, so unset TRUST_PROXY.');
  }
  if (!claiming.forwarded) {
    const advice = 'Have the proxy set it, as the files in deploy/ do.';
    return problem(`The proxy drops X-Forwarded-For, ${ONE_ADDRESS}.`, advice);
  }
  const message = `A raw TCP tunnel, or a proxy like one, adds no X-Forwarded-For, ${ONE_ADDRESS}.`;
  return problem(claiming.fooled ? `${message} ${FOOLED}` : message, NAME_VISITORS);
}

function judgeHeader(plain: Sighting, claiming: Sighting): Finding | undefined {
  if (!plain.trusted)
    return problem(`The hub does not trust its proxy, ${ONE_ADDRESS}.`, SET_TRUST);
  if (plain.loopback && !plain.knownAsLocal && !plain.masked) {
    const message = `The proxy gets its visitors from a raw TCP tunnel, ${ONE_ADDRESS}.`;
    return problem(message, "Run the proxy at the tunnel's public end, or use an HTTP tunnel.");
  }
  // A proxy that appends a loopback address makes the doctor a trusted hop, as no visitor can be.
  if (claiming.fooled && !(plain.knownAsLocal && claiming.appended)) {
    return problem(FOOLED, 'Have the proxy overwrite X-Forwarded-For, and trust that proxy alone.');
  }
  if (!plain.masked) return undefined;
  return problem(
    "The hub sees a CDN's address in place of the visitor's, so strangers share limits and weight.",
    'Have the proxy take the address from the CDN. The files in deploy/ show how.',
  );
}

/** Visits the arena's own public address, once as anyone would and once claiming another's. */
async function checkFromOutside(site: string): Promise<Finding[]> {
  const plain = await askForwarding(site);
  const claiming = await askForwarding(site, { 'X-Forwarded-For': MADE_UP_ADDRESS });
  const fault = (plain.forwarded ? judgeHeader : judgeWithoutHeader)(plain, claiming);
  const findings = fault ? [fault] : [];
  if (!(await passesWebSockets(site))) {
    const advice = 'Have the proxy pass on the Upgrade and Connection headers.';
    findings.push(problem(`WebSockets do not get through at ${site}.`, advice));
  }
  if (findings.length > 0) return findings;
  const way = plain.forwarded ? 'passes on addresses and WebSockets' : 'leads straight to the hub';
  return [fine(`${site} ${way}.`)];
}

function checkTrust({ TRUST_PROXY }: Settings): Finding[] {
  if (!TRUST_PROXY?.(MADE_UP_ADDRESS, 0)) return [];
  const message = 'TRUST_PROXY believes anyone who can reach the hub without the proxy.';
  return [warning(message, SET_TRUST)];
}

export async function checkProxy(settings: Settings): Promise<Finding[]> {
  const { PUBLIC_URL } = settings;
  const trust = checkTrust(settings);
  if (!PUBLIC_URL) {
    if (!namesProxy(settings)) return [fine('None is named. To try a tunnel, set PUBLIC_URL.')];
    const advice = 'Set it to the address that visitors use.';
    return [...trust, warning('Without PUBLIC_URL the proxy cannot be tried.', advice)];
  }
  const seen = await checkFromOutside(PUBLIC_URL).catch((error: unknown) => {
    const advice = 'Start the server and the proxy, check DNS, and run this again.';
    return [warning(`Cannot try the proxy at ${PUBLIC_URL}: ${causeOf(error)}.`, advice)];
  });
  return [...trust, ...seen];
}
