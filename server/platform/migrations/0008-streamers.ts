export const streamers = `
create table studio_rooms (
  id text primary key,
  direction json not null,
  version integer not null,
  used_at timestamptz not null
);
create index studio_rooms_used on studio_rooms (used_at);
`;
