export const league = ``;
