import { z } from 'zod';

export function whole(least: number, most: number) {
  const expected = `must be a whole number from ${least} to ${most}`;
  return z.coerce.number(expected).int(expected).min(least, expected).max(most, expected);
}

export const wallTime = z
  .string()
  .regex(/^([01]?\d|2[0-3]):[0-5]\d$/, 'must be a 24-hour time such as 18:00')
  .transform((time) => time.padStart(5, '0'));

export const webUrl = z
  .url({ protocol: /^https?$/, error: 'must be a URL that starts with http:// or https://' })
  .transform((url) => url.replace(/\/+$/, ''));

export const secret = z.string().regex(/^[!-~]+$/, 'must be printable ASCII without spaces');

export const flag = z.stringbool('must be true or false');
