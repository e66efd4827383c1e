/** Something that viewers see has changed. */
export const SHOWN = 'league-shown';
/** There may be something for a worker to do. */
export const WORK = 'league-work';
