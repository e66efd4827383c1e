export const RELEASE_FILE = 'release.json';
export const matchesFile = (game: string) => `${game}.matches.json`;
export const programsFile = (game: string) => `${game}.programs.json`;
