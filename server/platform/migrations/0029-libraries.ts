export const libraries = `
create table libraries (
  address_hash text primary key,
  address text not null,
  found_at text not null,
  hash text,
  bytes integer not null,
  type text not null
);
create index on libraries (hash);
`;
