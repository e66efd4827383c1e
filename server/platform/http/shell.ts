import { gzipSync } from 'node:zlib';
import escapeHtml from 'escape-html';
import type { Request, Response } from 'express';
import { BRAND_TAG, DEFAULT_BRAND } from '../../../shared/platform/brand.ts';
import { EARLY_SOCKET_SCRIPT } from '../../../shared/platform/early-socket.ts';
import { brandOf } from '../brand/settings.ts';
import type { Settings } from '../settings.ts';
import { appIconPath } from './brand-routes.ts';
import { hostOf } from './headers.ts';
import { Repeatable, type RepeatOptions } from './repeats.ts';
import { builtFile } from './site.ts';

const DESCRIPTION =
  'Two AI models build the same prompt. Pick the better one before you learn who built it.';

const EARLY_SOCKET_MARK = '<!-- early socket -->';

export type HeadTag = [name: 'meta' | 'link', attributes: Record<string, string>];

/** Where other sites and people reach this arena. */
export function publicUrlOf({ PUBLIC_URL }: Settings, request: Request): string {
  return PUBLIC_URL ?? `${request.protocol}://${hostOf(request)}`;
}

function writeTag([name, attributes]: HeadTag): string {
  const written = Object.entries(attributes).map(([key, text]) => `${key}="${escapeHtml(text)}"`);
  return `<${name} ${written.join(' ')} />`;
}

/** What chat apps show of a link. */
export function openGraphTags(facts: Record<string, string>): HeadTag[] {
  return Object.entries({ type: 'website', ...facts }).map(([name, content]) => [
    'meta',
    { property: `og:${name}`, content },
  ]);
}

/** The link preview of a page that has none of its own. */
function arenaTags(settings: Settings): HeadTag[] {
  const { name, tagline } = brandOf(settings);
  const image = settings.PUBLIC_URL && settings.PUBLIC_URL + appIconPath(512);
  return openGraphTags({ title: name, description: tagline, ...(image && { image }) });
}

/** A built page under the arena's name, with tags in its head for readers that run no script. */
export function shellWith(settings: Settings, name: string, tags = arenaTags(settings)): string {
  const brand = brandOf(settings);
  const head: HeadTag[] = [
    ['meta', { name: BRAND_TAG, content: JSON.stringify(brand) }],
    ['meta', { name: 'description', content: settings.SITE_TAGLINE ?? DESCRIPTION }],
    ['meta', { property: 'og:site_name', content: brand.name }],
    ...tags,
  ];
  return String(builtFile(`/${name}.html`)?.bodies.identity)
    .replaceAll(DEFAULT_BRAND.name, () => escapeHtml(brand.name))
    .replace(EARLY_SOCKET_MARK, () => `<script id="early-socket">${EARLY_SOCKET_SCRIPT}</script>`)
    .replace('</head>', (end) => [...head.map(writeTag), end].join('\n'));
}

export const packedPage = (html: string, options?: RepeatOptions) =>
  new Repeatable({ identity: Buffer.from(html), gzip: gzipSync(html) }, options);

/** For a page that a whole crowd may open at once. */
export function repeatablePage(response: Response, html: string, options?: RepeatOptions) {
  response.type('html');
  return packedPage(html, options);
}
