export const moderation = `
create table moderators (
  name text primary key,
  role text not null check (role in ('moderator', 'admin')),
  password_hash text not null unique,
  added_at timestamptz not null,
  revoked_at timestamptz
);

create table moderator_sessions (
  token_hash text primary key,
  password_hash text not null,
  expires_at timestamptz not null
);
comment on table moderator_sessions is 'not backed up';

create table audit_log (
  number integer primary key generated always as identity,
  at timestamptz not null,
  actor text not null,
  action text not null,
  request text not null,
  details json not null,
  outcome text
);

alter table fights
  add column captions json not null default '[]',
  add column pull_note text,
  add column pulled_at timestamptz;
create index fights_pulled on fights (pulled_at) where status = 'pulled';

alter table alerts add column sent_at timestamptz;
`;
