import { z } from 'zod';
import { PRIORS } from '../ratings/fights.ts';

export const leaderboardSchema = z.object({
  source: z.enum(['sample', 'crowd']),
  prior: z.enum(PRIORS),
  /** Real fights settled so far, whichever source is shown. */
  settledCrowdFights: z.number(),
  standings: z.array(
    z.object({
      competitor: z.string(),
      rating: z.number(),
      low: z.number(),
      high: z.number(),
      fights: z.number(),
      provisional: z.boolean(),
    }),
  ),
});
export type Leaderboard = z.infer<typeof leaderboardSchema>;
export type Source = Leaderboard['source'];
