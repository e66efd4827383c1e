import { readFile } from 'node:fs/promises';
import type { z } from 'zod';
import { Refusal } from '../../shared/protocol/errors.ts';
import { validate } from '../../shared/protocol/validate.ts';
import { plainLine } from '../../shared/text.ts';

/** Any fault is reported with the file's name. */
export async function readJsonFile<Schema extends z.ZodType>(file: string, schema: Schema) {
  try {
    return validate(schema, JSON.parse(new TextDecoder().decode(await readFile(file))));
  } catch (error) {
    const kind = error instanceof SyntaxError ? 'not valid UTF-8 JSON: ' : '';
    throw new Refusal('invalid', `${file}: ${kind}${plainLine((error as Error).message)}`);
  }
}
