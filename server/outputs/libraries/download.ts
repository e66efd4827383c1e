import { MEGABYTE } from '../../../shared/outputs/size.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { patientFetch } from '../../platform/outgoing.ts';
import { isFetchable } from './hosts.ts';
import { Unshowable } from './references.ts';

export const LARGEST_MB = 24;
const MOST_REDIRECTS = 5;
const PATIENCE_SECONDS = 30;

/** Google Fonts and esm.sh choose what to send by this. */
const BROWSER =
  'Mozilla/5.0 (X11; Linux x86_64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0.0.0 Safari/537.36';

/** The answers that a browser would have got too. Any other may be meant for this arena alone. */
const NOT_THERE = [400, 404, 410];

export interface Downloaded {
  /** The address after redirects, from which the file's own addresses start. */
  foundAt: string;
  /** Undefined if the CDN has no such file. */
  content?: Buffer;
  type: string;
}

/** The host gave no answer, so asking it again at once would be as slow. */
export class Silence extends Unshowable {}

/** A mirror may redirect within itself, or pass on its CDN's redirect as it came. */
function redirected(location: string, from: URL, asked: string, mirror?: string): URL | null {
  const whole = URL.parse(location, asked)?.href;
  const within = mirror && whole?.startsWith(`${mirror}/`);
  const mirrored = within ? URL.parse(`https:/${whole?.slice(mirror.length)}`) : null;
  return mirrored && isFetchable(mirrored) ? mirrored : URL.parse(location, from.href);
}

async function follow(address: URL, mirror: string | undefined, signal: AbortSignal) {
  for (let [url, redirects] = [address, 0]; redirects <= MOST_REDIRECTS; redirects++) {
    const path = `${url.host}${url.pathname}${url.search}`;
    const asked = `${mirror ?? 'https:/'}/${path}`;
    const headers = { 'User-Agent': BROWSER };
    const response = await patientFetch(asked, { redirect: 'manual', signal, headers });
    if (response.ok) return { response, foundAt: `https://${path}` };
    await response.body?.cancel();
    if (NOT_THERE.includes(response.status)) return { foundAt: `https://${path}` };
    const location = response.status < 400 && response.headers.get('location');
    const next = location && redirected(location, url, asked, mirror);
    if (!next) throw new Unshowable(`could not be fetched (status ${response.status})`);
    if (!isFetchable(next))
      throw new Unshowable(`leads to ${next.host}, a host that the arena does not fetch from`);
    url = next;
  }
  throw new Unshowable(`redirects more than ${MOST_REDIRECTS} times`);
}

/** A failure's message reads on from "which". */
export async function download(address: URL, mirror: string | undefined): Promise<Downloaded> {
  const signal = AbortSignal.timeout(PATIENCE_SECONDS * SECOND);
  try {
    const { response, foundAt } = await follow(address, mirror, signal);
    if (!response) return { foundAt, type: '' };
    const chunks: Uint8Array[] = [];
    let bytes = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      bytes += chunk.length;
      if (bytes > LARGEST_MB * MEGABYTE) throw new Unshowable(`is over ${LARGEST_MB} MB`);
      chunks.push(chunk);
    }
    const [type = ''] =
      /^[\w.+-]+\/[\w.+-]+/.exec(response.headers.get('content-type') ?? '') ?? [];
    return { foundAt, content: Buffer.concat(chunks), type: type.toLowerCase() };
  } catch (error) {
    if (error instanceof Unshowable) throw error;
    const { code = 'no answer' } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    if (signal.aborted || code.includes('TIME')) throw new Silence('did not arrive in time');
    throw new Unshowable(`could not be fetched (${code})`);
  }
}
