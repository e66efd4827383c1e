// The arena gets one file for each output, so only its importer can see what lies beside that.
import type { CheckedFile } from './protocol.ts';

/**
 * Why voters cannot be shown this file, if it uses another that does lie beside it. One that its
 * model never wrote is missing in any browser, and is the model's own fault.
 */
export async function lackBeside(
  file: string,
  { beside = [] }: CheckedFile,
  exists: (path: string) => boolean | Promise<boolean>,
): Promise<string | undefined> {
  for (const address of beside) {
    const name = address.replace(/[?#].*/, '').replaceAll('%20', ' ');
    if (name && (await exists(file.replace(/[^/\\]*$/, () => name))))
      return `needs ${name} beside it, and an output is one file`;
  }
  return undefined;
}
