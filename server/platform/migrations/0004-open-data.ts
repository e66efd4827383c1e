export const openData = ``;
