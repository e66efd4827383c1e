import { z } from 'zod';
import { SIDES } from '../../ballots/choices.ts';
import { PRESENT_REASONS } from '../../ballots/counting.ts';
import { deviceSchema, idSchema } from '../../platform/validate.ts';
import { resultSchema } from '../editions/protocol.ts';

export const pickSchema = z.object({
  fightId: idSchema,
  choice: z.enum(SIDES),
  pickId: z.guid('must be a random UUID').toLowerCase(),
  device: deviceSchema,
});
export type PickRequest = z.infer<typeof pickSchema>;

export const pickAnswerSchema = z.object({
  fightId: z.string(),
  choice: z.enum(SIDES),
  counted: z.boolean(),
  reason: z.enum(PRESENT_REASONS).optional(),
  receipt: z.string(),
  result: resultSchema,
});
export type PickAnswer = z.infer<typeof pickAnswerSchema>;

export const resumeSchema = z.object({ receipts: z.array(z.string().max(256)).max(100) });
export type ResumeRequest = z.infer<typeof resumeSchema>;

/** Receipts that match no stored ballot are left out. */
export interface ResumeAnswer {
  results: PickAnswer[];
}
