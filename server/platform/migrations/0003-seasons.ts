export const seasons = `
create table seasons (
  id text primary key,
  status text not null check (status in ('draft', 'open', 'closed')),
  sample boolean not null default false,
  live_at timestamptz,
  closed_at timestamptz,
  last_position integer not null default 0,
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
`;
