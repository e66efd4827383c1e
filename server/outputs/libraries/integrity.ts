import { createHash } from 'node:crypto';
import type { Reference } from '../markup/reference.ts';

/** Whether a browser would use this content, given its tag's `integrity`. Models invent these hashes. */
export function passesIntegrity(
  content: Uint8Array,
  { hashes, isReadable }: NonNullable<Reference['integrity']>,
): boolean {
  const given = [...hashes.matchAll(/(?<!\S)(sha(?:256|384|512))-([\w+/-]+)=*(?=[\s?]|$)/g)];
  const strongest = given
    .map(([, algorithm]) => algorithm)
    .sort()
    .at(-1);
  if (!strongest) return true;
  const digest = createHash(strongest).update(content).digest();
  return isReadable && given.some(([, , hash = '']) => digest.equals(Buffer.from(hash, 'base64')));
}
