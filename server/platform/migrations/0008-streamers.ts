export const streamers = ``;
