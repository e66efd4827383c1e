import express, { type Router } from 'express';
import { packagePath } from '../package-path.ts';

const OWN_SHELLS = ['console'];

/**
 * The built client. The site's pages share one shell, which reads its own address. A page with a
 * shell of its own, `client/NAME.html`, answers at `/NAME` and every address below it.
 */
export function siteRouter(pages: readonly string[]): Router {
  const root = packagePath('dist/site');
  const router = express.Router();
  router.use('/assets', express.static(`${root}/assets`, { immutable: true, maxAge: '1y' }));
  router.use(express.static(root, { index: false }));
  for (const name of OWN_SHELLS) {
    router.get(`/${name}{/*below}`, (_request, response) =>
      response.sendFile(`${name}.html`, { root }),
    );
  }
  const paths = pages.map((page) => page.replace('/*', '{/*below}'));
  router.get(paths, (_request, response) => response.sendFile('index.html', { root }));
  router.get('/{*anything}', (request, response, next) => {
    const wantsPage = request.headers.accept?.includes('text/html');
    if (!wantsPage || /^\/(api|assets|data|replays)\//.test(request.path)) return next();
    response.status(404).sendFile('index.html', { root });
  });
  return router;
}
