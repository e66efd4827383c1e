import { z } from 'zod';
import { writtenKindSchema } from '../outputs/protocol.ts';
import { counted } from '../platform/text.ts';
import { plainLineWithin } from '../platform/validate.ts';
import { PATHS, type Path } from './paths.ts';

export const MAX_COMPETITORS = 50;
export const MAX_PROMPTS = 2000;

/** Every hub holds an open season's matchups in memory. This is 25 competitors on 805 prompts. */
const MAX_MATCHUPS = 250_000;

/** Why a season cannot have this many of each. It reads on from the season's name. */
export function sizeFault(competitors: number, prompts: number): string | undefined {
  if (prompts > MAX_PROMPTS)
    return `has ${counted(prompts, 'prompt')}, and the limit is ${MAX_PROMPTS.toLocaleString('en')}`;
  let most = MAX_COMPETITORS;
  while ((prompts * most * (most - 1)) / 2 > MAX_MATCHUPS) most--;
  const among = most < MAX_COMPETITORS ? ` on ${counted(prompts, 'prompt')}` : '';
  return competitors > most
    ? `has ${competitors} models, and the limit${among} is ${most}`
    : undefined;
}

/** The only grounds for a second try. */
export const RETRY_GROUNDS = ['crash', 'timeout', 'empty'] as const;
export type RetryGround = (typeof RETRY_GROUNDS)[number];

/** A number is not taken for text, since JSON reads version 2.10 as 2.1. */
const textSchema = z.string({
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be text, in quotes'),
});

export const line = (limit: number) =>
  textSchema
    .overwrite(plainLineWithin(limit))
    .min(1, 'must not be empty')
    .max(limit, `must be at most ${limit} characters`);

export const oneOf = <Word extends string>(words: readonly Word[]) =>
  z
    .string(`must be one of ${words.join(', ')}`)
    .trim()
    .toLowerCase()
    .pipe(z.enum(words, `must be one of ${words.join(', ')}`));

/** Fit for a file name, an address and a spreadsheet cell alike. */
export const slugSchema = line(64)
  .toLowerCase()
  .regex(/^[a-z\d][a-z\d._-]*$/, 'must be letters, digits, dots, hyphens and underscores');

/** Editions and seasons share one space of ids, and pages have addresses beside the seasons'. */
const RESERVED = /^([a-z][\da-f]{12}|method|all|files|ballots|duels|samples)$/;

const seasonIdSchema = line(64)
  .toLowerCase()
  .regex(/^[a-z][a-z\d-]*$/, 'must start with a letter, and hold only letters, digits and hyphens')
  .refine((id) => !RESERVED.test(id), 'is reserved: choose another');

const deviationsSchema = z.array(line(500)).max(50).default([]);

/** Any but a line break or a tab. */
export const CONTROL_CHARACTER = /[^\n\t\r\P{Cc}]/u;

const promptSchema = z.strictObject({
  id: slugSchema,
  category: line(60).default('General'),
  // Left as it was typed, since every tool must get it word for word.
  text: textSchema
    .max(50_000, 'must be at most 50,000 characters')
    .regex(/\S/, 'must not be empty')
    .refine((text) => !CONTROL_CHARACTER.test(text), 'must not hold control characters'),
});

/** Categories that differ only in letter case are one, under the first spelling. */
function withOneSpelling<Prompt extends { category: string }>(prompts: Prompt[]): Prompt[] {
  const firsts = new Map(
    prompts.toReversed().map(({ category }) => [category.toLowerCase(), category]),
  );
  return prompts.map((prompt) => ({
    ...prompt,
    category: firsts.get(prompt.category.toLowerCase()),
  }));
}

const competitorSchema = z.strictObject({
  id: slugSchema,
  name: line(80),
  /** With a profile and a word on the protocol, it is asked only of 3D tools. */
  path: oneOf(Object.keys(PATHS) as Path[]).optional(),
  /** For each of its outputs that states no version of its own. */
  toolVersion: line(120).optional(),
  /** The provider's id of the model that `season generate` asks. */
  model: line(200).optional(),
  url: z.url({ protocol: /^https?$/, error: 'must start with http:// or https://' }).optional(),
  about: line(1000).optional(),
  profile: z
    .strictObject({
      speed: line(200),
      price: line(200),
      topology: line(200),
      editability: line(200),
    })
    .optional(),
  followedProtocol: z.boolean('must be true, or false with the deviations listed').optional(),
  deviations: deviationsSchema,
});
export type Competitor = z.output<typeof competitorSchema>;

/** All that is fixed about a season once it opens, apart from its outputs. */
export const planSchema = z.strictObject({
  id: seasonIdSchema,
  title: line(80),
  /** A plan that states none is one of 3D tools, and their GLBs. */
  kind: writtenKindSchema.optional(),
  about: line(1000).optional(),
  /** The rating deviation at or under which a competitor can be Stable. */
  stableRd: z.number().min(30).max(90).default(60),
  promptSet: z.strictObject({
    version: line(60),
    prompts: z.array(promptSchema).min(1).max(MAX_PROMPTS).overwrite(withOneSpelling),
  }),
  competitors: z.array(competitorSchema).min(2).max(MAX_COMPETITORS),
  deviations: deviationsSchema,
  /** Words that voters see as written, though they are or resemble a model's name. */
  unmasked: z
    .array(line(80))
    .max(100)
    .optional()
    // An empty list is left out, so that a plan without one has the hash that it always had.
    .overwrite((words) => (words?.length ? [...new Set(words)] : undefined)),
});
export type Plan = z.output<typeof planSchema>;

export const kindOf = ({ kind = 'glb' }: Pick<Plan, 'kind'>) => kind;

/** Names one competitor's output for one prompt. It is also that file's usual path in a folder. */
export const slotOf = (output: { competitor: string; promptId: string }) =>
  `${output.competitor}/${output.promptId}`;

/** The places in a plan that none of these outputs fills. */
export function missingSlots(plan: Plan, outputs: { competitor: string; promptId: string }[]) {
  const filled = new Set(outputs.map(slotOf));
  return plan.competitors
    .flatMap(({ id }) =>
      plan.promptSet.prompts.map((prompt) => ({ competitor: id, promptId: prompt.id })),
    )
    .filter((slot) => !filled.has(slotOf(slot)));
}

/** What `votes.csv` says beside the ids of competitors and prompts. */
export const labelsOf = ({ competitors, promptSet }: Plan) => ({
  names: new Map(competitors.map(({ id, name }) => [id, name])),
  categories: new Map(promptSet.prompts.map(({ id, category }) => [id, category])),
});
