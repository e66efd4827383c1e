// Stands in for the CDNs, as LIBRARY_MIRROR does on a closed network. It serves real packages from npm.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { packagePath } from '../../server/platform/package-path.ts';

const TYPES = { '.js': 'text/javascript', '.css': 'text/css', '.woff2': 'font/woff2' };

const FONT = '@fontsource/press-start-2p';
const NPM = String.raw`^(?:unpkg\.com|cdn\.jsdelivr\.net/npm)/`;

/** Each CDN's paths, and where the same files lie in the packages. */
const PATHS = [
  [/^cdnjs\.cloudflare\.com\/ajax\/libs\/three\.js\/r128\//, 'three-r128/build/'],
  [/^code\.jquery\.com\/jquery-3\.6\.0/, 'jquery/dist/jquery'],
  [/^fonts\.gstatic\.com\/s\//, `${FONT}/files/`],
  [new RegExp(String.raw`${NPM}three@0\.128\.0/`), 'three-r128/'],
  [new RegExp(String.raw`${NPM}((?:@[\w-]+/)?[\w.-]+)@[\d.]+/`), '$1/'],
];

/** As unpkg does, these lead on to a version and a file. */
const REDIRECTS = {
  'unpkg.com/@babel/standalone/babel.min.js': '/@babel/standalone@7.23.5/babel.min.js',
  'cdn.jsdelivr.net/npm/chart.js': '/npm/chart.js@4.4.0/dist/chart.umd.js',
  'cdn.jsdelivr.net/npm/@tailwindcss/browser@4':
    '/npm/@tailwindcss/browser@4.3.5/dist/index.global.js',
};

const packaged = (path) => readFile(packagePath('node_modules', path)).catch(() => undefined);

async function answerFromPackages(path) {
  if (REDIRECTS[path]) return { status: 302, location: REDIRECTS[path] };
  if (path.startsWith('fonts.googleapis.com/css2?family=Press+Start+2P')) {
    const sheet = String(await packaged(`${FONT}/index.css`));
    return { body: sheet.replaceAll('./files/', 'https://fonts.gstatic.com/s/'), type: 'text/css' };
  }
  const [pattern, folder] = PATHS.find(([each]) => each.test(path)) ?? [];
  const body = pattern && (await packaged(path.replace(pattern, folder)));
  return body ? { body } : { status: 404 };
}

/** `files` has more answers by `HOST/PATH`: a body, or `{ status, location, body, type }`. */
export async function startMirror(files = {}) {
  const asked = [];
  const server = createServer(async (request, response) => {
    const path = request.url.slice(1);
    asked.push(path);
    const given = files[path] ?? (await answerFromPackages(path));
    const isBody = typeof given === 'string' || Buffer.isBuffer(given);
    const { status = 200, location, body, type } = isBody ? { body: given } : given;
    response.setHeader('Content-Type', type ?? TYPES[extname(path)] ?? 'application/octet-stream');
    // No idle connection may keep a script from ending.
    response.writeHead(status, { Connection: 'close', ...(location && { location }) }).end(body);
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  return { url: `http://127.0.0.1:${server.address().port}`, asked, files };
}

/** Every arena in a test has this one unless it is given another, so none can reach a real CDN. */
export const LIBRARY_MIRROR = (await startMirror()).url;
