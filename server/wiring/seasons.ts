import type { Part } from './part.ts';

export const seasons: Part = {};
