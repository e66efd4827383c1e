import { rulingRoutes } from '../rulings/routes.ts';
import type { Part } from './part.ts';

export const signals: Part = {
  serve: ({ platform }) => rulingRoutes(platform),
};
