// Models' output is `json`, not `jsonb`, which would reorder keys and refuse a NUL in a string.
export const duels = `
create table arena_values (name text primary key, value text not null);

create table leases (name text primary key, holder text not null, expires_at timestamptz not null);

create table alerts (
  key text primary key,
  message text not null,
  raised_at timestamptz not null,
  dismissed boolean not null default false
);

create table models (
  id text primary key,
  name text not null,
  active boolean not null,
  input_price double precision,
  output_price double precision,
  max_output_tokens integer,
  expires_on text
);

create table prompts (
  id text primary key,
  serial integer generated always as identity,
  text text not null,
  merge_key text not null,
  status text not null check (status in ('open', 'held', 'refused', 'used')),
  approved boolean not null default false,
  reason text,
  votes integer not null default 0,
  created_at timestamptz not null
);
create unique index prompts_merge on prompts (merge_key) where status <> 'used';
create index prompts_top on prompts (votes desc, serial) where status = 'open';
create index prompts_fresh on prompts (serial) where status = 'open';

create table prompt_votes (
  prompt_id text not null references prompts,
  voter_key text not null,
  day text not null,
  cast_at timestamptz not null,
  primary key (prompt_id, voter_key)
);

create table editions (
  id text primary key,
  serial integer generated always as identity unique,
  origin text not null check (origin in ('sample', 'card', 'import')),
  day text,
  status text not null check (status in ('scheduled', 'live', 'closed', 'abandoned')),
  key text not null,
  created_at timestamptz not null,
  reveal_at timestamptz not null,
  live_at timestamptz,
  live_order integer unique,
  closed_at timestamptz,
  last_position integer not null default 0,
  revision integer not null default 0
);
create unique index editions_one_card on editions (day) where status <> 'abandoned';
create unique index editions_one_live on editions (status) where status = 'live';
create index editions_status on editions (status);

create table fights (
  id text primary key,
  edition_id text not null references editions,
  slot integer not null,
  prompt_id text not null,
  prompt text not null,
  status text not null,
  ready_at timestamptz,
  nonce text not null,
  commitment text,
  sealed_hash text,
  sealed bytea,
  unique (edition_id, slot)
);

create table builds (
  fight_id text not null references fights,
  side text not null check (side in ('a', 'b')),
  model text not null,
  status text not null check (status in ('building', 'done', 'failed')),
  calls json not null default '[]',
  stages integer not null default 0,
  blocks integer not null default 0,
  over_cap integer not null default 0,
  replay_hash text,
  provider text,
  time_ms integer,
  tokens integer,
  cost_usd double precision,
  substituted_for json not null default '[]',
  primary key (fight_id, side)
);

create table attempts (
  id text primary key,
  fight_id text not null,
  side text not null,
  number integer not null,
  model text not null,
  limits json not null,
  started_at timestamptz not null,
  ended_at timestamptz,
  ending text,
  failure text,
  unique (fight_id, side, number),
  foreign key (fight_id, side) references builds
);

create table model_calls (
  subject text not null,
  number integer not null,
  model text not null,
  request json not null,
  started_at timestamptz not null,
  ended_at timestamptz,
  outcome text,
  reply json,
  error text,
  retry_at timestamptz,
  generation_id text,
  provider text,
  input_tokens integer,
  output_tokens integer,
  cost_usd double precision,
  estimated_usd double precision,
  primary key (subject, number)
);
create index model_calls_day on model_calls (started_at);

create table ballots (
  contest_id text not null,
  position integer not null,
  ballot_id text not null,
  pick_hash text not null unique,
  fight_id text not null,
  choice text not null,
  flipped boolean not null default false,
  voter_key text,
  reason text,
  cast_at timestamptz not null,
  via text not null,
  elapsed_ms integer,
  primary key (contest_id, position)
);
create unique index ballots_first on ballots (fight_id, voter_key) where reason is null;

create table tallies (
  fight_id text primary key references fights,
  a integer not null,
  b integer not null
);

create table voter_secrets (day text primary key, secret text not null, ends_at timestamptz);

create table voter_tags (
  day text not null,
  voter_key text primary key,
  address_tag text not null,
  network_tag text not null
);

create table address_blocks (
  day text not null references voter_secrets on delete cascade,
  address_tag text not null,
  primary key (day, address_tag)
);

create table leaderboards (
  name text primary key,
  revision bigint not null,
  body json not null
);

create table hubs (id text primary key, viewers integer not null, seen_at timestamptz not null);
`;
