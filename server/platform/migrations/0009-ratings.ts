export const ratings = ``;
