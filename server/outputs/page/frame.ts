// The empty document in which the site's viewers run a page or a drawing. The output goes in a frame
// inside it, because only a parent's policy can forbid a frame to navigate itself.
import { SANDBOX } from '../../../shared/outputs/frame-messages.ts';
import { FRAME_PATH } from '../../../shared/outputs/kinds.ts';
import { route } from '../../platform/http/route.ts';
import { packedPage } from '../../platform/http/shell.ts';
import { HOLDER } from './holder.ts';

const POLICY = [
  `sandbox ${SANDBOX}`,
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval' data: blob:",
  "style-src 'unsafe-inline' data:",
  ...['img', 'font', 'media', 'connect', 'worker'].map((what) => `${what}-src data: blob:`),
  "frame-src 'none'",
  "form-action 'none'",
  'base-uri about:',
].join('; ');

export const frameRoute = route({
  method: 'get',
  path: FRAME_PATH,
  summary: 'The sandbox in which the site runs a page',
  access: 'public',
  atOnce: true,
  handle({ response }) {
    response.removeHeader('X-Frame-Options');
    response.type('html').set({
      'Content-Security-Policy': POLICY,
      // The next two headers close what that policy leaves open, in the browsers that know them.
      'Connection-Allowlist': '()',
      'X-DNS-Prefetch-Control': 'off',
      'Cross-Origin-Resource-Policy': 'cross-origin',
      'Cache-Control': 'public, max-age=300',
    });
    return packedPage(HOLDER);
  },
});
