export const ratings = `
create table closed_ratings (
  source text primary key,
  revision bigint not null,
  prior text not null,
  body json not null
);

create index builds_model on builds (model);
`;
