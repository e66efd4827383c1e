export const moderationSettings = {};
