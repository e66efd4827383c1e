import { z } from 'zod';
import { whole } from './fields.ts';

export const operationsSettings = {
  DATABASE_TIMEOUT_SECONDS: whole(0, 3600).default(30),
  METRICS_HOST: z.string().default('127.0.0.1'),
  METRICS_PORT: whole(0, 65535).optional(),
};
