import { startRefitting } from '../../workers/ratings/refit.ts';
import { ratingRoutes } from '../ratings/routes.ts';
import type { Part } from './part.ts';

export const ratings: Part = {
  work: ({ platform }) => [startRefitting(platform)],
  serve: ({ platform, leaderboard }) => ratingRoutes(platform, leaderboard),
};
