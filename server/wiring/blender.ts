import { startGenerators } from '../../workers/blender/generating.ts';
import { generationRoutes } from '../blender/routes.ts';
import type { Part } from './part.ts';

/** Generates a season's one-shot Blender Python outputs. */
export const blender: Part = {
  work: ({ platform, caller }) => [startGenerators(platform, caller)],
  serve: ({ platform }) => generationRoutes(platform),
};
