import colorNames from 'color-name';
import { z } from 'zod';
import { isRecord } from '../../platform/json.ts';

const NAMED_COLORS = new Map(Object.entries(colorNames));

function readColor(text: string): number | undefined {
  if (/^#[0-9a-f]{6}$/i.test(text)) return parseInt(text.slice(1), 16);
  const compact = text.replace(/[\s_-]/g, '').toLowerCase();
  const named = NAMED_COLORS.get(compact);
  if (named) return (named[0] << 16) | (named[1] << 8) | named[2];
  const digits = /^#?([0-9a-f]{6})$|^#([0-9a-f]{3})$/.exec(compact);
  const hex = digits?.[1] ?? digits?.[2]?.replace(/./g, '$&$&');
  return hex === undefined ? undefined : parseInt(hex, 16);
}

// Models often quote numbers and booleans, or send null for "not given". The meaning is plain.
const unquoted = (value: unknown) =>
  typeof value === 'string' && value.trim() !== '' ? Number(value) : value;
const lowered = (value: unknown) =>
  typeof value === 'string' ? value.trim().toLowerCase() : (value ?? undefined);

const whole = z.preprocess(unquoted, z.int('must be a whole number'));
const point = z.tuple([whole, whole, whole], 'must be [x, y, z]');
const radius = z.preprocess(unquoted, z.number('must be a number').min(0, 'must not be negative'));
const height = whole.refine((layers) => layers >= 1, 'must be at least 1');
const axis = z.preprocess(lowered, z.enum(['x', 'y', 'z'], 'must be x, y or z').optional());
const hollow = z.union([z.boolean(), z.stringbool()], 'must be true or false').nullish();
const color = z
  .string('must be a colour such as "#ff8800"')
  .transform(readColor)
  .pipe(z.number('must be a colour such as "#ff8800"'));

export const operationSchema = z.discriminatedUnion(
  'op',
  [
    z.object({ op: z.literal('block'), at: point, color }),
    z.object({ op: z.literal('box'), from: point, to: point, color, hollow }),
    z.object({ op: z.literal('line'), from: point, to: point, color }),
    z.object({ op: z.literal('sphere'), center: point, radius, color, hollow }),
    z.object({
      op: z.literal('cylinder'),
      base: point,
      radius,
      height,
      axis: axis.optional(),
      color,
      hollow,
    }),
    z.object({ op: z.literal('remove'), from: point, to: point }),
  ],
  'must be block, box, line, sphere, cylinder or remove',
);

export type Operation = z.output<typeof operationSchema>;

export function readOperation(
  raw: unknown,
  schema = operationSchema,
): { operation: Operation } | { problem: string } {
  if (!isRecord(raw)) return { problem: 'it must be an object with an "op"' };
  const op = lowered(raw.op);
  const parsed = schema.safeParse(op === raw.op ? raw : { ...raw, op });
  if (parsed.success) return { operation: parsed.data };
  const problems = parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`);
  return { problem: problems.join('; ') };
}
