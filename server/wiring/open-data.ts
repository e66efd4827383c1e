import type { Part } from './part.ts';

export const openData: Part = {};
