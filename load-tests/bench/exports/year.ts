// A record of many editions, each with three fights between the sample builds of twelve models.
import { mulberry32 } from '../../../shared/platform/random.ts';
import { SAMPLE_FILES, sampleFight } from '../../../test/support/builds.ts';

const MODELS = 12;
const FIGHTS_EACH = 3;
const SCENES = SAMPLE_FILES.flatMap((file) => /^(.+)-1\.json$/.exec(file)?.[1] ?? []);

/** Each edition closes the one before it. No two have the same builds. */
export async function addEdition(hub, number) {
  const random = mulberry32(number);
  const fights = Array.from({ length: FIGHTS_EACH }, (_, slot) => {
    const first = Math.floor(random() * MODELS);
    const second = (first + 1 + Math.floor(random() * (MODELS - 1))) % MODELS;
    const scene = SCENES[(number * FIGHTS_EACH + slot) % SCENES.length];
    const fight = sampleFight(scene, [`lab/model-${first}`, `lab/model-${second}`]);
    const color = `#${number.toString(16).padStart(6, '0')}`;
    for (const { calls } of fight.builds)
      calls[0].ops.push({ op: 'block', at: [24, 0, 24], color });
    return fight;
  });
  await hub.goLive(fights);
}

/** Gives each closed edition that has none this many ballots. A fifth of the voters share a network. */
export async function fillEditions(database, ballotsEach) {
  const { rowCount: hasNetworks } = await database.query(
    `select from information_schema.columns
     where table_name = 'ballots' and column_name = 'network_key'`,
  );
  await database.query(
    `with filled as (
       update editions set last_position = $1, revision = revision + 1
       where status = 'closed' and last_position = 0 returning id
     ), cards as (
       select edition_id, array_agg(id) as fights from fights
       where edition_id in (select id from filled) group by edition_id
     ), cast_now as (
       insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, cast_at,
         via, voter_key, browser_key ${hasNetworks ? ', network_key' : ''})
       select edition_id, n, key || key, key, fight,
         case when random() < 0.25 + ascii(md5(fight)) % 10 / 18.0 then 'a' else 'b' end,
         now() + n * interval '7 ms', 'simulated', md5(edition_id || voter),
         md5(place || edition_id) ${hasNetworks ? ", md5(edition_id || ' ' || place)" : ''}
       from cards, generate_series(1, $1) as n, md5(edition_id || ':' || n) as key,
         lateral (select fights[n % ${FIGHTS_EACH} + 1] as fight, n / ${FIGHTS_EACH} as voter) as pick,
         lateral (select voter * 9 / 10 as place) as network
       order by edition_id, n
       returning fight_id, choice
     )
     insert into tallies
     select fight_id, count(*) filter (where choice = 'a'), count(*) filter (where choice = 'b')
     from cast_now group by fight_id
     on conflict (fight_id) do update set a = excluded.a, b = excluded.b`,
    [ballotsEach],
  );
  await database.query('analyze');
}
