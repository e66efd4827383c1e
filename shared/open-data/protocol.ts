import { z } from 'zod';
import { CHOICES, CONTEST_NAMES } from '../ballots/choices.ts';
import { PRESENT_REASONS } from '../ballots/counting.ts';
import { sidesOf } from '../platform/validate.ts';

const reasonsSchema = z.enum(PRESENT_REASONS);

export const receiptRequestSchema = z.object({ receipt: z.string().max(1000) });

export const foundBallotSchema = z.object({
  ballotId: z.string(),
  timestamp: z.string(),
  position: z.number(),
  contest: z.object({
    kind: z.enum(CONTEST_NAMES),
    id: z.string(),
    /** A season's or a show's. */
    title: z.string().nullable(),
    sample: z.boolean(),
    closed: z.boolean(),
  }),
  fightId: z.string(),
  /** Null for a fight that was taken down. */
  prompt: z.string().nullable(),
  /** As in `votes.csv`, which has a season's competitors by id. */
  competitors: sidesOf(z.string()),
  names: sidesOf(z.string()),
  choice: z.enum(CHOICES),
  counted: z.boolean(),
  reason: reasonsSchema.nullable(),
  /** The bundle that holds it. Null until the close, and for a pick made after it. */
  bundle: z.object({ chain: z.string(), number: z.number(), hash: z.string() }).nullable(),
});
export type FoundBallot = z.infer<typeof foundBallotSchema>;

/** Uncounted ballots are included. */
const duelTotalsSchema = z.object({
  closedEditions: z.number(),
  closedBallots: z.number(),
  liveBallots: z.number(),
});

/** The real duels' totals, the sample's apart, and every season that has opened. */
export const dataSummarySchema = duelTotalsSchema.extend({
  sampleDuels: duelTotalsSchema,
  seasons: z.array(z.object({ id: z.string(), sample: z.boolean(), closed: z.boolean() })),
});
export type DataSummary = z.infer<typeof dataSummarySchema>;
