import { generationRoutes } from '../blender/routes.ts';
import type { Part } from './part.ts';

/** Generates a season's one-shot Blender Python outputs. */
export const blender: Part = {
  serve: ({ platform }) => generationRoutes(platform),
};
