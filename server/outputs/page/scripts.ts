import { Script } from 'node:vm';
import type { CodeMask } from '../markup/blinding.ts';
import { addressesInCss, isFileAddress } from '../markup/css.ts';
import { readScript, whole } from '../markup/pieces.ts';

const LOADED = /\b(?:from|import\(?|fetch\()\s*["'`]([^"'`\n]{1,2000})/g;

/** Chromium's engine takes some scripts that acorn does not. This compiles one, and runs nothing. */
function compiles(code: string): boolean {
  try {
    new Script(code);
    return true;
  } catch (error) {
    return !(error instanceof SyntaxError);
  }
}

/**
 * A script without its comments and with names masked in its strings, and the files that it needs.
 * Undefined if it has a syntax error, so that a browser would run none of it.
 */
export function blindScript(code: string, type: string, mask: CodeMask) {
  const source = readScript(code, type);
  // Node cannot compile a module without running it, so there the browser is left to judge.
  if (!source && !/module/i.test(type) && !compiles(code)) return undefined;
  const blind = mask.apply(source ?? whole(code, 'unread'));
  const addresses = [
    ...[...blind.matchAll(LOADED)].map(([, address = '']) => address).filter(isFileAddress),
    ...(source?.pieces ?? [])
      .filter(({ role }) => role === 'string')
      .flatMap(({ start, end }) => addressesInCss(code.slice(start, end))),
  ];
  return { code: blind, addresses };
}
