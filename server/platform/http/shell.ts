import { readFile } from 'node:fs/promises';
import escapeHtml from 'escape-html';
import type { Request } from 'express';
import { packagePath } from '../package-path.ts';
import type { Settings } from '../settings.ts';
import { hostOf } from './headers.ts';

export type HeadTag = [name: 'meta' | 'link', attributes: Record<string, string>];

const shells = new Map<string, string>();

/** Where other sites and people reach this arena. */
export function publicUrlOf({ PUBLIC_URL }: Settings, request: Request): string {
  return PUBLIC_URL ?? `${request.protocol}://${hostOf(request)}`;
}

function writeTag([name, attributes]: HeadTag): string {
  const written = Object.entries(attributes).map(([key, text]) => `${key}="${escapeHtml(text)}"`);
  return `<${name} ${written.join(' ')} />`;
}

/** A built page, with tags in its head for readers that run no script. */
export async function shellWith(name: string, tags: HeadTag[]): Promise<string> {
  const shell = shells.get(name) ?? (await readFile(packagePath(`dist/site/${name}.html`), 'utf8'));
  shells.set(name, shell);
  return shell.replace('</head>', (end) => [...tags.map(writeTag), end].join('\n'));
}
