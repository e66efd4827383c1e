// Reads a file that someone chose, and puts its name in any refusal.
import type { z } from 'zod';
import { decodeText, NOT_TEXT } from './decoding.ts';
import { Refusal } from './errors.ts';
import { otherFormat } from './other-formats.ts';
import { plainLine } from './text.ts';
import { validate } from './validate.ts';

/** `refusal` is given the fault, which reads on from the file's name. */
export function readAsText(bytes: Uint8Array, refusal: (fault: string) => Refusal): string {
  const fault = otherFormat(bytes);
  const text = fault ? undefined : decodeText(bytes);
  if (text === undefined) throw refusal(fault ?? NOT_TEXT);
  return text;
}

export const decodeTextFile = (file: string, bytes: Uint8Array) =>
  readAsText(bytes, (fault) => new Refusal('invalid', `${file} ${fault}.`));

export function parseJsonFile<Schema extends z.ZodType>(
  file: string,
  bytes: Uint8Array,
  schema: Schema,
) {
  const text = decodeTextFile(file, bytes);
  try {
    return validate(schema, JSON.parse(text));
  } catch (error) {
    const kind = error instanceof SyntaxError ? 'not valid JSON: ' : '';
    throw new Refusal('invalid', `${file}: ${kind}${plainLine((error as Error).message)}`);
  }
}
