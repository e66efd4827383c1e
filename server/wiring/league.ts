import type { Part } from './part.ts';

export const league: Part = {};
