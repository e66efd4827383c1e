export const seasonsSettings = {};
