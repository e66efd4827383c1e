import { z } from 'zod';
import { CHOICES } from '../ballots/choices.ts';
import { verdictFields } from '../ballots/protocol.ts';
import { kindSchema, measuresSchema, publishedFileSchema } from '../outputs/protocol.ts';
import { idSchema, sidesOf } from '../platform/validate.ts';
import { counted } from '../platform/text.ts';
import { planSchema, RETRY_GROUNDS, slugSchema } from './plan.ts';
import type { Results } from './scoreboard.ts';

const statusSchema = z.enum(['draft', 'open', 'closed']);

const seasonSummarySchema = z.object({
  id: z.string(),
  status: statusSchema,
  title: z.string(),
  kind: kindSchema,
  sample: z.boolean(),
  competitors: z.number(),
  prompts: z.number(),
  liveAt: z.string().nullable(),
  closedAt: z.string().nullable(),
});
export type SeasonSummary = z.infer<typeof seasonSummarySchema>;

export const seasonListSchema = z.object({
  seasons: z.array(seasonSummarySchema),
  /** Takes requests to enter, and corrections. */
  contact: z.string().nullable(),
});
export type SeasonList = z.infer<typeof seasonListSchema>;

export const outputViewSchema = z.object({
  competitor: slugSchema,
  promptId: slugSchema,
  /** Empty for a competitor that is not a 3D tool. */
  path: z.string(),
  toolVersion: z.string(),
  retry: z.enum(RETRY_GROUNDS).nullable(),
  reusedFrom: z.string().nullable(),
  failure: z.string().nullable(),
  deviation: z.string().nullable(),
  /** The moderator's note, if the output has been taken down. */
  takenDown: z.string().optional(),
  /** From here on, only once the season has closed: any of it could tell a voter who is who. */
  note: z.string().nullish(),
  hasTranscript: z.boolean().optional(),
  measures: measuresSchema.nullish(),
  /** Where the original breaks its format's rules, and the voters' copy does not. */
  slips: z.array(z.string()).optional(),
  original: publishedFileSchema.nullish(),
  copy: publishedFileSchema.nullish(),
});
export type OutputView = z.infer<typeof outputViewSchema>;

export const seasonPageSchema = seasonSummarySchema.extend({
  plan: planSchema,
  /** True only for a season that closed while every ballot added volatility. */
  drift: z.boolean(),
  outputs: z.array(outputViewSchema),
  bundle: z.object({ url: z.string(), hash: z.string() }).nullable(),
});
export type SeasonPage = z.infer<typeof seasonPageSchema>;

/** For operators: every output by name, whatever the season's status, and where to fetch it. */
export const seasonContentsSchema = z.object({
  plan: planSchema,
  status: statusSchema,
  outputs: z.array(outputViewSchema.extend({ url: z.string().startsWith('/').nullable() })),
});

export const maskedFilesSchema = z.object({
  files: z.array(z.object({ sha256: z.string(), names: z.array(z.string()) })),
});
export type MaskedFiles = z.infer<typeof maskedFilesSchema>;

/** A season as its operator sees it. */
export const seasonStateSchema = seasonSummarySchema.extend({
  outputs: z.number(),
  /** The competitors' own. */
  failures: z.number(),
  /** Outputs that the arena cannot show, which stay out of the vote. */
  notShown: z.number(),
  /** As `competitor/prompt`. */
  missing: z.array(z.string()),
  ballots: z.number(),
  bundleHash: z.string().nullable(),
});
export type SeasonState = z.infer<typeof seasonStateSchema>;

export function describeFailures({ failures, notShown }: SeasonState): string {
  const arenas = ` and ${counted(notShown, 'output')} that the arena cannot show`;
  return counted(failures, 'failure') + (notShown > 0 ? arenas : '');
}

export interface SeasonStandings extends Results {
  seasonId: string;
  status: 'open' | 'closed';
}

/** Not even the matchup's id, which the open season's `votes.csv` ties to its names. */
export const showingSchema = z.object({
  ticket: z.string(),
  prompt: z.object({ text: z.string(), category: z.string() }),
  files: sidesOf(z.string()),
  expiresAt: z.string(),
});
export type Showing = z.infer<typeof showingSchema>;

export const voteSchema = z.object({
  ticket: z.guid('must be the ticket of a showing').toLowerCase(),
  choice: z.enum(CHOICES),
});
export type Vote = z.infer<typeof voteSchema>;

const namedOutputSchema = z.object({
  competitor: z.string(),
  name: z.string(),
  path: z.string(),
  toolVersion: z.string(),
  reusedFrom: z.string().nullable(),
});
export type NamedOutput = z.infer<typeof namedOutputSchema>;

export const voteAnswerSchema = z.object({
  choice: z.enum(CHOICES),
  ...verdictFields,
  receipt: z.string(),
  result: sidesOf(namedOutputSchema),
});
export type VoteAnswer = z.infer<typeof voteAnswerSchema>;

/** Null stops watching. */
export const watchSeasonSchema = z.object({ seasonId: idSchema.nullable() });

declare module '../platform/protocol.ts' {
  interface Notices {
    'season-standings': SeasonStandings;
  }
  interface Requests {
    'watch-season': {
      request: z.infer<typeof watchSeasonSchema>;
      answer: Partial<SeasonStandings>;
    };
  }
}
