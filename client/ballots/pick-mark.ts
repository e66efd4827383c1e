import type { PresentReason } from '../../shared/ballots/counting.ts';

/** What a chosen side is tagged with. A second pick gets no tag, since the first may have differed. */
export function pickMark(reason: PresentReason | null | undefined, label = 'Your pick') {
  if (reason === 'repeat') return undefined;
  return reason ? 'Not counted' : label;
}
