/** The site's addresses. The server answers each with the shell, and the client draws the page. */
export const PAGES = [
  '/',
  '/fights/:id',
  '/prompts',
  '/leaderboard',
  '/archive',
  '/rules',
  '/methodology',
] as const;

export type PagePath = (typeof PAGES)[number];
