export const leagueSettings = {};
