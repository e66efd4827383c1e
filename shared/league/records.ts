// What a league stores, from which everything that it shows is worked out.
import { z } from 'zod';
import { REASONS } from './referee.ts';
import { SETTINGS } from './settings.ts';

const OUTCOMES = ['first-pass', 'repaired', 'failed', 'too-slow', 'infrastructure'] as const;
export type Outcome = (typeof OUTCOMES)[number];

/** Best first. */
export const COST_BASES = ['bill', 'report', 'price', 'estimate'] as const;

const costSchema = z.object({
  usd: z.number(),
  basis: z.enum(COST_BASES),
  /** The day of the price list, where one was used. */
  pricesOf: z.string().nullable(),
});
export type Cost = z.output<typeof costSchema>;

/** One try at a program, once it has ended. A working one is a program of its game's pool. */
export const attemptSchema = z.object({
  id: z.string(),
  game: z.string(),
  model: z.string(),
  setting: z.enum(SETTINGS),
  effort: z.string().nullable(),
  origin: z.enum(['generated', 'imported']),
  outcome: z.enum(OUTCOMES),
  repairs: z.int(),
  problem: z.string().nullable(),
  cost: costSchema.nullable(),
  /** Why it is in quarantine, while it is. */
  quarantine: z.string().nullable(),
  /** Timeouts up to this match were forgiven when an operator lifted its quarantine. */
  forgivenThrough: z.int(),
});
export type Attempt = z.output<typeof attemptSchema>;

export const isWorking = ({ outcome }: Attempt) =>
  outcome === 'first-pass' || outcome === 'repaired';
export const isActive = (attempt: Attempt) => isWorking(attempt) && attempt.quarantine === null;

export interface Fixture {
  first: string;
  second: string;
  /** From 0. These seats are only played again, from another opening, if they gave no result. */
  round: number;
}

const seat = z.literal([0, 1]).nullable();

export const matchSchema = z.object({
  /** Rises in the order that a game's results were stored. */
  id: z.int(),
  first: z.string(),
  second: z.string(),
  round: z.int(),
  winner: seat,
  reason: z.enum(REASONS),
  offender: seat,
  detail: z.string(),
  moves: z.array(z.string()),
});
export type Match = z.output<typeof matchSchema>;
export type MatchOutcome = Omit<Match, 'detail' | 'moves'>;

/** Version 0 is no field yet: until a first release, every program is scored against them all. */
export const fieldSchema = z.object({ version: z.int(), members: z.array(z.string()) });
export type Field = z.output<typeof fieldSchema>;

export const targetSchema = z.object({
  revision: z.string(),
  model: z.string(),
  opponents: z.array(z.object({ program: z.string(), weight: z.number() })),
  quarantined: z.array(z.string()),
});
export type Target = z.output<typeof targetSchema>;

export const badgeSchema = z.object({
  program: z.string(),
  revision: z.string(),
  /** The last match that was known when it was awarded. */
  through: z.int(),
  opponents: z.int(),
  estimate: z.number(),
  low: z.number(),
  high: z.number(),
});
export type Badge = z.output<typeof badgeSchema>;
