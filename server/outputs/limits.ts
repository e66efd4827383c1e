import { withoutReasoning } from '../../shared/outputs/reasoning.ts';
import { decodeText, NOT_TEXT } from '../../shared/platform/decoding.ts';
import { Refusal } from '../../shared/platform/errors.ts';

/** The fault reads on from the file's name, as in "has no text". */
export const badFile = (fault: string) => new Refusal('invalid', fault);

export const NOTHING_TO_DRAW = 'has nothing to draw: record it as a failure';

export function overLimit(found: number, limit: number, unit: string): Refusal {
  const [has, most] = [found, limit].map((count) => count.toLocaleString('en'));
  return new Refusal('too-large', `has ${has} ${unit}, and the limit is ${most}`);
}

export function textOf(file: Uint8Array): string {
  const text = decodeText(file);
  if (text === undefined || text.includes('\0')) throw badFile(NOT_TEXT);
  return text;
}

/** A reply that was saved whole as a page or a drawing may open with reasoning, and drafts in that. */
export const sourceOf = (file: Uint8Array) => withoutReasoning(textOf(file));
