import { z } from 'zod';
import { CHOICES } from '../ballots/choices.ts';
import { UNCOUNTED_REASONS } from '../ballots/counting.ts';
import { sidesOf } from './validate.ts';

export const reasonsSchema = z.enum([...UNCOUNTED_REASONS, 'excluded', 'void']);

export const receiptRequestSchema = z.object({ receipt: z.string().max(1000) });

export const foundBallotSchema = z.object({
  ballotId: z.string(),
  timestamp: z.string(),
  position: z.number(),
  contest: z.object({
    kind: z.enum(['edition', 'season']),
    id: z.string(),
    sample: z.boolean(),
    closed: z.boolean(),
  }),
  fightId: z.string(),
  /** Null in seasons, and for a fight that was pulled. */
  prompt: z.string().nullable(),
  competitors: sidesOf(z.string()),
  choice: z.enum(CHOICES),
  counted: z.boolean(),
  reason: reasonsSchema.nullable(),
  /** The bundle that holds it. Null until the close, and for a pick made after it. */
  bundle: z.object({ chain: z.string(), number: z.number(), hash: z.string() }).nullable(),
});
export type FoundBallot = z.infer<typeof foundBallotSchema>;

/** Real duels only, and every season that has opened. Uncounted ballots are included. */
export const dataSummarySchema = z.object({
  closedEditions: z.number(),
  closedBallots: z.number(),
  liveBallots: z.number(),
  seasons: z.array(z.object({ id: z.string(), sample: z.boolean(), closed: z.boolean() })),
});
export type DataSummary = z.infer<typeof dataSummarySchema>;
