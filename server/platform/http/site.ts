import { readdirSync, readFileSync } from 'node:fs';
import { extname, join, relative, sep } from 'node:path';
import { gunzipSync } from 'node:zlib';
import express, { type Request, type Response, type Router } from 'express';
import { packagePath } from '../package-path.ts';
import { Repeatable, type Repeats } from './repeats.ts';

/** The addresses that get pages, and what other sites may do with them. */
export interface Site {
  pages: readonly string[];
  /** `client/NAME.html` answers at `/NAME` and every address below it. */
  ownShells: string[];
  /** Each built page by its address, under this arena's name. */
  shells: Map<string, Repeatable>;
  /** What is missing below these is refused as JSON, even to a browser. */
  notPages: RegExp;
  /** Each must match exactly one route, or the site's 404 could be framed. */
  framable: { path: string; connectsTo?: string[]; restylable?: boolean }[];
  readableAnywhere: string[];
}

/**
 * Each built file by its address. Read once, so that a rebuild never mixes two releases. A file that
 * has packed copies is held only as those, since most are never asked for.
 */
function readBuiltFiles(): Map<string, Buffer> {
  const root = packagePath('dist/site');
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  const addressOf = (path: string) => `/${relative(root, path).replaceAll(sep, '/')}`;
  const held = paths.filter((path) => !paths.includes(`${path}.gz`));
  return new Map(held.map((path) => [addressOf(path), readFileSync(path)]));
}

let builtFiles: Map<string, Buffer> | undefined;
const askedFor = new Map<string, Repeatable>();

/** A built file, with the packed copies that the build wrote beside it. */
export function builtFile(address: string): Repeatable | undefined {
  if (askedFor.has(address)) return askedFor.get(address);
  const files = (builtFiles ??= readBuiltFiles());
  const packed = { br: files.get(`${address}.br`), gzip: files.get(`${address}.gz`) };
  const identity = packed.gzip ? gunzipSync(packed.gzip) : files.get(address);
  if (identity) askedFor.set(address, new Repeatable({ identity, ...packed }));
  return askedFor.get(address);
}

/** The built client. The site's pages share one shell, which reads its own address. */
export function siteRouter(site: Site, repeats: Repeats): Router {
  const { pages, ownShells, shells, notPages } = site;
  function send(address: string, request: Request, response: Response): void {
    const file = shells.get(address) ?? builtFile(address);
    if (!file) return request.next?.();
    const lasting = address.startsWith('/assets/') ? '31536000, immutable' : '0';
    response.type(extname(address)).set('Cache-Control', `public, max-age=${lasting}`);
    repeats.send(file, request, response);
  }

  const router = express.Router();
  router.use((request, response, next) =>
    ['GET', 'HEAD'].includes(request.method) ? send(request.path, request, response) : next(),
  );
  for (const name of ownShells) {
    router.get(`/${name}{/*below}`, (request, response) =>
      send(`/${name}.html`, request, response),
    );
  }
  const paths = pages.map((page) => page.replace('/*', '{/*below}'));
  router.get(paths, (request, response) => send('/index.html', request, response));
  router.get('/{*anything}', (request, response, next) => {
    const wantsPage = request.headers.accept?.includes('text/html');
    if (!wantsPage || notPages.test(request.path)) return next();
    response.status(404).type('html').send(shells.get('/index.html')?.bodies.identity);
  });
  return router;
}
