export const seasons = `
create table seasons (
  id text primary key,
  status text not null check (status in ('draft', 'open', 'closed')),
  sample boolean not null default false,
  live_at timestamptz,
  closed_at timestamptz,
  last_position integer not null default 0,
  final_position integer,
  revision integer not null default 0
);

create table matchups (
  id text primary key,
  season_id text not null references seasons,
  prompt_id text not null,
  first text not null,
  second text not null,
  unique (season_id, prompt_id, first, second)
);

create table season_plans (
  season_id text primary key references seasons,
  plan json not null,
  created_at timestamptz not null
);

create table glb_files (
  hash text primary key,
  bytes integer not null,
  copy_hash text not null,
  copy_bytes integer not null,
  triangles integer not null
);
create index glb_files_copy on glb_files (copy_hash);

create table outputs (
  season_id text not null references seasons,
  competitor text not null,
  prompt_id text not null,
  blind_id text not null unique,
  file_hash text references glb_files,
  failure text,
  tool_version text not null,
  retry text,
  reused_from text references seasons,
  deviation text,
  note text,
  generation json,
  primary key (season_id, competitor, prompt_id)
);

create table showings (
  ticket_hash text primary key,
  matchup_id text not null references matchups,
  flipped boolean not null,
  day text not null references voter_secrets on delete cascade,
  voter_key text not null,
  issued_at timestamptz not null,
  unique (voter_key, matchup_id)
);

create table generations (
  id text primary key,
  season_id text not null references seasons,
  competitor text not null,
  prompt_id text not null,
  model text not null,
  prompt text not null,
  status text not null check (status in ('waiting', 'running', 'stopped', 'made', 'failed')),
  detail text,
  tries json not null default '[]',
  unique (season_id, competitor, prompt_id)
);
create index generations_open on generations (id) where status in ('waiting', 'running');
`;
