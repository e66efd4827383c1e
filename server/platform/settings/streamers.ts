export const streamersSettings = {};
