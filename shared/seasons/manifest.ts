import { z } from 'zod';
import { hashSchema } from '../outputs/protocol.ts';
import {
  line,
  MAX_COMPETITORS,
  MAX_PROMPTS,
  oneOf,
  planSchema,
  RETRY_GROUNDS,
  sizeFault,
  slotOf,
  slugSchema,
  type Competitor,
  type Plan,
} from './plan.ts';

export const MANIFEST_FILE = 'manifest.json';
const MAX_CATEGORIES = 20;

const entrySchema = z.strictObject({
  competitor: slugSchema,
  prompt: slugSchema,
  /** Within the folder, if it is not at `COMPETITOR/PROMPT` with its kind's ending. */
  file: z.string().min(1).max(500).optional(),
  failure: line(500).optional(),
  reusedFrom: slugSchema.optional(),
  toolVersion: line(120).optional(),
  retry: oneOf(RETRY_GROUNDS).optional(),
  deviation: line(500).optional(),
  note: line(500).optional(),
});

const entriesOf = <Entry extends z.ZodType>(entry: Entry) =>
  z
    .array(entry)
    .max(MAX_COMPETITORS * MAX_PROMPTS)
    .default([]);

/** What an operator writes. An output needs an entry only if there is something to say of it. */
export const manifestSchema = planSchema.extend({ outputs: entriesOf(entrySchema) });

/** What the server is sent: every output has its entry, and every file its hash. */
export const submissionSchema = z.object({
  plan: planSchema,
  outputs: entriesOf(entrySchema.extend({ sha256: hashSchema.optional() })),
  /** Whether a draft's earlier outputs may go, where the plan no longer fits them. */
  dropStale: z.boolean().default(false),
  /** Marks a new season as made up. */
  sample: z.boolean().optional(),
});
export type Submission = z.output<typeof submissionSchema>;
export type Entry = Submission['outputs'][number];

export const problemSchema = z.object({ file: z.string(), message: z.string() });
export type Problem = z.output<typeof problemSchema>;

export const inManifest = (message: string): Problem => ({ file: MANIFEST_FILE, message });

export const slotOfEntry = ({ competitor, prompt }: Pick<Entry, 'competitor' | 'prompt'>) =>
  slotOf({ competitor, promptId: prompt });

function repeats(values: string[]): string[] {
  const seen = new Set<string>();
  return [...new Set(values.filter((value) => seen.size === seen.add(value).size))];
}

const isTool = (plan: Plan, { path }: Competitor) => plan.kind === undefined || path !== undefined;

function planFaults(plan: Plan): string[] {
  const {
    competitors,
    promptSet: { prompts },
  } = plan;
  const lacking = competitors.flatMap((competitor, at) =>
    (['path', 'profile', 'followedProtocol'] as const)
      .filter((field) => isTool(plan, competitor) && competitor[field] === undefined)
      .map((field) => `competitors[${at}].${field}: is missing`),
  );
  const categories = new Set(prompts.map(({ category }) => category));
  const tooLarge = sizeFault(competitors.length, prompts.length);
  return [
    ...lacking,
    ...(tooLarge ? [`the season ${tooLarge}`] : []),
    ...repeats(prompts.map(({ id }) => id)).map((id) => `two prompts have the id ${id}`),
    ...repeats(competitors.map(({ id }) => id)).map((id) => `two competitors have the id ${id}`),
    ...repeats(competitors.map(({ name }) => name.toLowerCase())).map(
      (name) => `two competitors have the name "${name}"`,
    ),
    ...(categories.size > MAX_CATEGORIES ? [`there are over ${MAX_CATEGORIES} categories`] : []),
    ...competitors
      .filter(
        ({ followedProtocol, deviations }) => followedProtocol === false && deviations.length === 0,
      )
      .map(({ id }) => `${id} did not follow the protocol, so its deviations must say how`),
  ];
}

function entryFaults(plan: Plan, entry: Entry): string[] {
  const competitor = plan.competitors.find(({ id }) => id === entry.competitor);
  if (!competitor) return [`there is no competitor ${entry.competitor}`];
  if (!plan.promptSet.prompts.some(({ id }) => id === entry.prompt)) {
    return [`there is no prompt ${entry.prompt}`];
  }
  const faults: string[] = [];
  const delivered = entry.sha256 ?? entry.reusedFrom;
  if (entry.failure && delivered) faults.push('it is recorded as a failure, but has an output');
  if (!entry.failure && !delivered && !entry.file) faults.push('it has no file and no failure');
  if (
    isTool(plan, competitor) &&
    !entry.reusedFrom &&
    !entry.toolVersion &&
    !competitor.toolVersion
  ) {
    faults.push('neither it nor its competitor states a toolVersion');
  }
  return faults;
}

/** All that is wrong with a submission by itself, before earlier seasons are considered. */
export function submissionProblems({ plan, outputs }: Submission): Problem[] {
  return [
    ...planFaults(plan),
    ...repeats(outputs.map(slotOfEntry)).map((slot) => `${slot} is listed twice`),
    ...outputs.flatMap((entry) =>
      entryFaults(plan, entry).map((fault) => `${slotOfEntry(entry)}: ${fault}`),
    ),
  ].map(inManifest);
}
