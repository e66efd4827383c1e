import { z } from 'zod';
import { kindSchema } from '../../outputs/protocol.ts';
import { controlledSchema } from '../../ratings/protocol.ts';
import { BARS, PRIORS } from '../../ratings/fights.ts';
import { fightPageSchema } from '../editions/protocol.ts';

export const sourceSchema = z.enum(['sample', 'crowd']);
export type Source = z.infer<typeof sourceSchema>;

/** How `low` and `high` were made. Older fits do not say, and were all resampled. */
const barsSchema = z.enum(BARS).optional();

const standingSchema = z.object({
  competitor: z.string(),
  rating: z.number(),
  low: z.number(),
  high: z.number(),
  fights: z.number(),
  wins: z.number().optional(),
  losses: z.number().optional(),
  provisional: z.boolean(),
  bestRank: z.number().optional(),
  worstRank: z.number().optional(),
});

export const leaderboardSchema = z.object({
  source: sourceSchema,
  prior: z.enum(PRIORS),
  bars: barsSchema,
  /** Real fights settled so far, whichever source is shown. */
  settledCrowdFights: z.number(),
  /** Of voxel fights. */
  standings: z.array(standingSchema),
  /** The same for each other kind that has been fought. Samples have none, so these are real. */
  kinds: z.partialRecord(kindSchema, z.array(standingSchema)).optional(),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;

/** It names no edition until one has closed. */
export type PublishedLeaderboard = Leaderboard & { editionId?: string; closedAt?: string };

/** Means per build, over the builds for which the figure is known. */
const effortSchema = z.object({
  costUsd: z.number().nullable(),
  timeMs: z.number().nullable(),
  tokens: z.number().nullable(),
  blocks: z.number().nullable(),
});
export type Effort = z.infer<typeof effortSchema>;

const modelSchema = z.object({
  competitor: z.string(),
  /** Null until one of its fights has settled. Its `place` is null until it has earned one. */
  standing: standingSchema.extend({ place: z.number().nullable() }).nullable(),
  /** Closed fights, settled or not. */
  builds: z.number(),
  effort: effortSchema,
});
export type ModelSummary = z.infer<typeof modelSchema>;

/** The settled fights between two models. `shareA` is A's mean weighted share. */
const rivalrySchema = z.object({
  a: z.string(),
  b: z.string(),
  winsA: z.number(),
  winsB: z.number(),
  shareA: z.number(),
});
export type Rivalry = z.infer<typeof rivalrySchema>;

/** From closed editions alone, so that nothing here hints at a live fight. */
export const comparisonSchema = z.object({
  source: sourceSchema,
  editions: z.number(),
  bars: barsSchema,
  /** Best first. */
  models: z.array(modelSchema),
  rivalries: z.array(rivalrySchema),
  controlled: controlledSchema.optional(),
});
export type Comparison = z.infer<typeof comparisonSchema>;

/** Of the fights that it was drawn for, it was `substituted` in those where another stood in. */
const reliabilitySchema = z.object({
  attempts: z.number(),
  failedAttempts: z.number(),
  draws: z.number(),
  substituted: z.number(),
});
export type Reliability = z.infer<typeof reliabilitySchema>;

export const modelPageSchema = modelSchema.extend({
  /** The kind that all of this is about, and every kind in which the model has a closed fight. */
  kind: kindSchema,
  kinds: z.array(kindSchema),
  reliability: reliabilitySchema,
  source: sourceSchema,
  bars: barsSchema,
  /** How many models have a rating. */
  rated: z.number(),
  /** Oldest first: the rating once the edition revealed at that time had closed. */
  history: z.array(z.object({ liveAt: z.string(), rating: z.number() })),
  /** With this model as A. */
  rivalries: z.array(rivalrySchema),
  /** Of every model. */
  controlled: controlledSchema.optional(),
  /** Newest first. */
  fights: z.array(fightPageSchema),
  /** Pass as `before` for the next page of fights. */
  older: z.string().nullable(),
});
export type ModelPage = z.infer<typeof modelPageSchema>;
