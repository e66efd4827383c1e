import type { Part } from './part.ts';

export const embed: Part = {};
