export const faithfulCopies = `
alter table output_files
  add column unshowable text,
  add column copy_version integer not null default 0;

-- A file's copy can now be made anew, so a season keeps what it opened with.
alter table outputs rename column masked_hash to opened_hash;
alter table outputs rename column masked_bytes to opened_bytes;
alter table outputs add column opened_measures json, add column opened_slips json;

update outputs set
  opened_hash = coalesce(opened_hash, copy_hash), opened_bytes = coalesce(opened_bytes, copy_bytes),
  opened_measures = measures, opened_slips = slips
from output_files, seasons
where hash = file_hash and output_files.kind = outputs.kind
  and seasons.id = season_id and status <> 'draft';
`;
