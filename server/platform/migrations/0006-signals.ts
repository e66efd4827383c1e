// A signal says which ballots share an address, so it is erased with the secret behind its tags.
export const signals = `
create table signals (
  id text primary key,
  contest_id text not null,
  day text not null references voter_secrets on delete cascade,
  address_tag text,
  positions integer[] not null,
  account json not null,
  raised_at timestamptz not null,
  held_through integer not null default 0,
  reviewed boolean not null default false
);

create table examinations (
  contest_id text primary key,
  last_position integer not null,
  activity json not null
);
`;
