import { Script } from 'node:vm';
import type { CodeMask } from '../markup/blinding.ts';
import { readScript, whole } from '../markup/pieces.ts';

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
 * A script without its comments and with names masked in its strings.
 * Undefined if it has a syntax error, so that a browser would run none of it.
 */
export function blindScript(code: string, type: string, mask: CodeMask) {
  const source = readScript(code, type);
  // Node cannot compile a module without running it, so there the browser is left to judge.
  if (!source && !/module/i.test(type) && !compiles(code)) return undefined;
  return { code: mask.apply(source ?? whole(code, 'unread')) };
}
