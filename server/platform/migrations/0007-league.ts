export const league = `
create table leagues (
  id text primary key,
  name text not null,
  status text not null check (status in ('paused', 'running', 'frozen')),
  sample boolean not null,
  games json not null,
  limits json not null,
  revision integer not null default 0,
  created_at timestamptz not null
);

create table league_pools (
  league_id text not null references leagues,
  game text not null,
  instructions text not null,
  standing json not null,
  changes integer not null default 0,
  reviewed integer not null default 0,
  reviews integer not null default 0,
  primary key (league_id, game)
);

create table league_attempts (
  id text primary key,
  position serial,
  league_id text not null,
  game text not null,
  model text not null,
  setting text not null,
  effort text,
  origin text not null,
  listing json,
  source text not null default '',
  outcome text,
  repairs integer not null default 0,
  problem text,
  cost json,
  quarantine text,
  forgiven_through integer not null default 0,
  foreign key (league_id, game) references league_pools
);
create index league_attempts_pool on league_attempts (league_id, game);
create index league_attempts_pending on league_attempts (position) where outcome is null;

create table league_batches (
  id serial primary key,
  league_id text not null,
  game text not null,
  fixtures json not null,
  foreign key (league_id, game) references league_pools
);

create table league_matches (
  id serial primary key,
  league_id text not null,
  game text not null,
  first text not null references league_attempts,
  second text not null references league_attempts,
  round integer not null,
  winner smallint,
  reason text not null,
  offender smallint,
  detail text not null,
  moves json not null,
  unique (first, second, round)
);
create index league_matches_pool on league_matches (league_id, game, id);
create index league_matches_second on league_matches (second);

create table league_releases (
  league_id text not null references leagues,
  number integer not null,
  released_at timestamptz not null,
  final boolean not null,
  policy text not null,
  pools json not null,
  primary key (league_id, number)
);
`;
