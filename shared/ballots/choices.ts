/** Duels take only the first two. */
export const CHOICES = ['a', 'b', 'tie', 'both_bad'] as const;
export type Choice = (typeof CHOICES)[number];
