export const moderation = ``;
