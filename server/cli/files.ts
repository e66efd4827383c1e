import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { Refusal } from '../../shared/protocol/errors.ts';
import { validate } from '../../shared/protocol/validate.ts';
import { plainLine } from '../../shared/text.ts';

/** Any fault is reported with the file's name. */
export async function readJsonFile<Schema extends z.ZodType>(file: string, schema: Schema) {
  try {
    // Fatal, or a file in another encoding would lose its accents without a word.
    const text = new TextDecoder('utf-8', { fatal: true }).decode(await readFile(file));
    return validate(schema, JSON.parse(text));
  } catch (error) {
    const unreadable = error instanceof SyntaxError || error instanceof TypeError;
    const kind = unreadable ? 'not valid UTF-8 JSON: ' : '';
    throw new Refusal('invalid', `${file}: ${kind}${plainLine((error as Error).message)}`);
  }
}
