// Every view is built field by field, so a new column stays hidden until someone lists it here.
import { bySide, type BySide } from '../../shared/ballots/choices.ts';
import { KINDS } from '../../shared/outputs/kinds.ts';
import { kindOf, type Plan } from '../../shared/seasons/plan.ts';
import type {
  NamedOutput,
  OutputView,
  SeasonSummary,
  Showing,
} from '../../shared/seasons/protocol.ts';
import { publishedFiles } from '../outputs/file-store.ts';
import type { StoredOutput } from './output-store.ts';
import type { Season } from './season-store.ts';

function byId<Item extends { id: string }>(items: Item[], id: string): Item {
  const item = items.find((each) => each.id === id);
  if (!item) throw new Error(`The season's plan has no ${id}.`);
  return item;
}

/** The blind id is random and new in each season, so the address says nothing of who made it. */
export const blindUrl = ({ blindId, kind }: StoredOutput) =>
  `/api/v1/outputs/${blindId}.${KINDS[kind].copy.extension}`;

export function summaryOf({ id, status, plan, sample, liveAt, closedAt }: Season): SeasonSummary {
  return {
    id,
    status,
    title: plan.title,
    kind: kindOf(plan),
    sample,
    competitors: plan.competitors.length,
    prompts: plan.promptSet.prompts.length,
    liveAt: liveAt?.toISOString() ?? null,
    closedAt: closedAt?.toISOString() ?? null,
  };
}

export function blindShowing(
  plan: Plan,
  outputs: BySide<StoredOutput>,
  ticket: string,
  expiresAt: number,
): Showing {
  const { text, category } = byId(plan.promptSet.prompts, outputs.a.promptId);
  return {
    ticket,
    prompt: { text, category },
    files: bySide((side) => blindUrl(outputs[side])),
    expiresAt: new Date(expiresAt).toISOString(),
  };
}

export function namedOutput(plan: Plan, output: StoredOutput): NamedOutput {
  const { competitor, toolVersion, reusedFrom } = output;
  const { name, path = '' } = byId(plan.competitors, competitor);
  return { competitor, name, path, toolVersion, reusedFrom };
}

/** How an output was made, with nothing by which to know it on screen. */
function outputNotes(plan: Plan, output: StoredOutput): OutputView {
  const { competitor, promptId, toolVersion, retry, reusedFrom, failure, deviation } = output;
  const { path = '' } = byId(plan.competitors, competitor);
  return { competitor, promptId, path, toolVersion, retry, reusedFrom, failure, deviation };
}

function filesOf({ kind, fileHash: hash, bytes, extension, copyHash, copyBytes }: StoredOutput) {
  if (!hash || !bytes || !extension || !copyHash || !copyBytes)
    return { original: null, copy: null };
  return publishedFiles({ kind, hash, bytes, extension, copyHash, copyBytes });
}

/** For a closed season, and for operators. */
export function outputInFull(plan: Plan, output: StoredOutput): OutputView {
  return {
    ...outputNotes(plan, output),
    note: output.note,
    measures: output.measures,
    hasTranscript: output.hasTranscript,
    slips: output.slips ?? [],
    ...filesOf(output),
    // The arena's failure has an original to publish, but no copy that anyone was shown.
    ...(output.failure !== null && { copy: null }),
  };
}

/** An output as its season's page has it. The page lists no file of an output that is down. */
export function outputOnPage({ plan, status }: Season, output: StoredOutput): OutputView {
  const { takenDown } = output;
  if (takenDown !== null) return { ...outputNotes(plan, output), takenDown };
  return (status === 'closed' ? outputInFull : outputNotes)(plan, output);
}
