import express, { type Router } from 'express';
import { packagePath } from '../package-path.ts';

/** The built client. Every page is one shell, which reads its own address. */
export function siteRouter(pages: readonly string[]): Router {
  const root = packagePath('dist/site');
  const router = express.Router();
  router.use('/assets', express.static(`${root}/assets`, { immutable: true, maxAge: '1y' }));
  router.use(express.static(root, { index: false }));
  const paths = pages.map((page) => page.replace('/*', '{/*below}'));
  router.get(paths, (_request, response) => response.sendFile('index.html', { root }));
  router.get('/{*anything}', (request, response, next) => {
    const wantsPage = request.headers.accept?.includes('text/html');
    if (!wantsPage || /^\/(api|assets|data|replays)\//.test(request.path)) return next();
    response.status(404).sendFile('index.html', { root });
  });
  return router;
}
