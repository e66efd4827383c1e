export const rulings = `
create table rulings (
  number integer primary key,
  contest_id text not null,
  kind text not null check (kind in ('exclude', 'restore', 'dismiss', 'void', 'reinstate')),
  fight_id text,
  ballot_ids json not null,
  author text not null,
  reason text not null,
  made_at timestamptz not null
);
create index rulings_contest on rulings (contest_id, number);

create table ruled_ballots (
  contest_id text not null,
  position integer not null,
  ruled text not null check (ruled in ('excluded', 'dismissed')),
  primary key (contest_id, position)
);

create table voided_fights (fight_id text primary key);
`;
