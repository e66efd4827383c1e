// No stored ballot is rewritten: one without a network key keeps the rule that it was cast under.
export const networks = `
alter table ballots add column network_key text;

update weighings set weights = (
  select coalesce(jsonb_object_agg(key, value || '{"byBrowser": true}'), '{}')
  from jsonb_each(weights));

alter table rulings add column network_key text, drop constraint rulings_kind_check,
  add check (kind in ('exclude', 'restore', 'dismiss', 'void', 'reinstate', 'vouch', 'unvouch'));

alter table examinations add column rooms json not null default '[]';
alter table signals add column effect json;

alter table seasons add column drift boolean not null default false;
update seasons set drift = true where status = 'closed';

alter table prompt_votes add column network_key text;
update prompt_votes set network_key = coalesce(
  (select network_tag from voter_tags
    where voter_tags.voter_key = coalesce(prompt_votes.browser_key, prompt_votes.voter_key)),
  browser_key, voter_key);
alter table prompt_votes alter column network_key set not null, drop column browser_key;
create index prompt_votes_network on prompt_votes (prompt_id, network_key);

alter table prompts add column weight integer not null default 0, drop column discount;
update prompts set weight = (
  select count(distinct network_key) from prompt_votes where prompt_id = prompts.id)
where votes > 0;
create index prompts_top on prompts (pinned desc, weight desc, votes desc, serial)
  where status = 'open';
`;
