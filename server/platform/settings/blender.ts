import { z } from 'zod';
import { whole } from './fields.ts';

export const blenderSettings = {
  BLENDER_DIR: z.string().startsWith('/', 'must be an absolute path').optional(),
  BLENDER_SECONDS: whole(1, 3600).default(120),
  BLENDER_MEMORY_MB: whole(1024, 1_048_576).default(4096),
  BLENDER_OUTPUT_TOKENS: whole(256, 1_000_000).default(32_000),
};
