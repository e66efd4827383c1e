export const ratings = `
create table closed_ratings (
  source text primary key,
  revision bigint not null,
  prior text not null,
  body json not null
);

create index builds_model on builds (model);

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
