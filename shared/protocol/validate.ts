import { z } from 'zod';
import { Refusal } from './errors.ts';

const ISSUES_SHOWN = 5;

/** Ids that the arena makes. Checked before any query, so that odd bytes never reach one. */
export const idSchema = z.string().regex(/^[\w-]{1,64}$/, 'must be an id');

export const sidesOf = <Schema extends z.ZodType>(schema: Schema) =>
  z.object({ a: schema, b: schema });

export function validate<Schema extends z.ZodType>(schema: Schema, input: unknown) {
  const parsed = schema.safeParse(input);
  if (parsed.success) return parsed.data;
  const { issues } = parsed.error;
  const shown = issues
    .slice(0, ISSUES_SHOWN)
    .map(({ path, message }) => (path.length ? `${z.core.toDotPath(path)}: ${message}` : message));
  if (issues.length > shown.length) shown.push(`and ${issues.length - shown.length} more`);
  throw new Refusal('invalid', shown.join('; '));
}
