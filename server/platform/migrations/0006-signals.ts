export const signals = ``;
