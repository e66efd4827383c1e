import { z } from 'zod';
import { webUrl, whole } from './fields.ts';

export const moderationSettings = {
  SIGN_INS_PER_MINUTE: whole(1, 1e6).default(10),
  SESSION_HOURS: whole(1, 24 * 90).default(72),
  ALERT_WEBHOOK_URL: webUrl
    .refine((url) => !/^[^/]*\/\/[^/]*@/.test(url), 'must not hold a user name or password')
    .optional(),
  ALERT_WEBHOOK_FORMAT: z
    .string()
    .toLowerCase()
    .pipe(z.enum(['discord', 'slack'], 'must be discord or slack'))
    .optional(),
};
