export const openData = `
alter table editions add column last_ruling integer;

create table bundles (
  chain text not null,
  number integer not null,
  subject text not null,
  hash text not null,
  manifest text not null,
  primary key (chain, number),
  unique (chain, subject)
);

create table bundle_files (sha256 text primary key, pieces json not null);

create table bundle_pieces (sha256 text primary key, gzipped bytea not null);
`;
