// The sentences that the terminal and the report both say.
import { counted } from '../../../shared/platform/text.ts';
import type { Clustered } from '../../../shared/ratings/study.ts';
import type { LeftOut } from '../rate-file.ts';

export const EFFECTS_MEAN =
  'An effect is in rating points, for a feature of 1: an output with twice as much as the other ' +
  'gains a third of it, and the left side gains all of its own. A dash means that the votes cannot ' +
  'tell it from the strengths.';

export const NEIGHBOURS_MEAN =
  'The votes to separate a pair are how many more, between those two, give an even chance of a ' +
  'clear gap if it is real. The drops to swap are about how few votes would have to go to reverse it.';

const CAUSES: Record<keyof LeftOut, (count: number) => string> = {
  uncounted: (count) =>
    `Left out: ${counted(count, 'row')} marked as not counted, or with no vote.`,
  badRows: (count) => `Left out: ${counted(count, 'bad row')}.`,
  otherCategories: (count) => `Left out: ${counted(count, 'ballot')} in other categories.`,
  bothBad: (count) =>
    `${counted(count, 'both-bad ballot')} moved no rating. ` +
    '--both-bad tie counts each as a tie, as LMArena does.',
  ties: (count) => `${counted(count, 'tie')} moved no rating, since fights count only picks.`,
  unsettled: (count) => `${counted(count, 'pick')} on unsettled fights moved no rating.`,
  unmeasured: (count) =>
    `${counted(count, 'ballot')} lacked a measure, and counted as between outputs equal in it.`,
};

export function leftOutOf(leftOut: LeftOut): string[] {
  return (Object.keys(CAUSES) as (keyof LeftOut)[])
    .filter((cause) => leftOut[cause] > 0)
    .map((cause) => CAUSES[cause](leftOut[cause]));
}

export function clusteringOf(clusters: Clustered[]): string {
  const named = ({ by, count, pooled }: Clustered) =>
    pooled ? `${counted(count, 'random pool')} of voters` : counted(count, by);
  const [used, unused] = [true, false].map((wanted) =>
    clusters
      .filter((own) => own.used === wanted)
      .map(named)
      .join(' and '),
  );
  const way = used ? `Votes are clustered in ${used}.` : 'Each vote is taken as independent.';
  return unused ? `${way} It takes more than ${unused} to cluster by.` : way;
}
