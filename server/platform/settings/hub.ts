import { whole } from './fields.ts';

export const hubSettings = {
  REQUESTS_PER_MINUTE: whole(1, 1e9).default(20_000),
  PICKS_PER_MINUTE: whole(1, 1e9).default(3000),
  PROMPTS_PER_MINUTE: whole(1, 1e9).default(60),
  UPVOTES_PER_MINUTE: whole(1, 1e9).default(1200),
  RATINGS_MBIT_PER_SECOND: whole(1, 1e6).default(400),
};
