// Unlogged, so that a notice never waits for the disk. A crash empties it, which is noticed too.
export const notices = `
create unlogged table notices (topic text primary key, serial bigint not null);
comment on table notices is 'not backed up';
`;
