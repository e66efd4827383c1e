import { healthRoutes } from '../platform/http/health.ts';
import type { Part } from './part.ts';

export const operations: Part = {
  serve: ({ platform }) => healthRoutes(platform),
};
