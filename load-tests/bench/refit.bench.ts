// A trickle of picks under a long leaderboard, in one process that serves and rates.
import { randomUUID } from 'node:crypto';
import { setTimeout as delay } from 'node:timers/promises';
import { io } from 'socket.io-client';
import { DUEL_CHAINS } from '../../shared/duels/bundles/places.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { fightRatings } from '../../shared/ratings/fights.ts';
import { smallFight } from '../../test/support/builds.ts';
import { ADMIN_TOKEN, DATABASES, openMeteredArena, releaseRoots } from './background/arenas.ts';
import { inTurns, ratios } from './hub/meters.ts';
import { openRig } from './hub/rig.ts';
import { median, printTable, spreadOf, target } from './report.ts';

const MODELS = Number(process.env.MODELS ?? 100);
const FIGHTS = Number(process.env.FIGHTS ?? 1000);
const PICKS_PER_SECOND = 3;
/** Every other one asks for changes as the site does, and the rest for whole tables. */
const VIEWERS = 20;

/** Closed editions of three fights, written directly: playing them would take hours. */
const RECORD = `
  insert into editions (id, origin, status, key, created_at, reveal_at, live_at, live_order, revision)
  select 'e' || n, 'import', 'closed', '', now(), now(), now(), -1 - n, 1
  from generate_series(0, ${FIGHTS} / 3) n;
  insert into fights (id, edition_id, slot, prompt_id, prompt, status, nonce)
  select 'f' || n, 'e' || n / 3, n % 3, '', '', 'ready', '' from generate_series(1, ${FIGHTS}) n;
  insert into builds (fight_id, side, model, status)
  select 'f' || n, side, 'lab/model-' || (n + gap) % ${MODELS}, 'done'
  from generate_series(1, ${FIGHTS}) n,
    lateral (values ('a', 0), ('b', 1 + abs(hashint4(n)) % (${MODELS} - 1))) sides (side, gap);
  insert into tallies
  select 'f' || n, 10 + n % ${MODELS} + abs(hashint4(-n)) % 50, 10 + abs(hashint4(n)) % 150
  from generate_series(1, ${FIGHTS}) n;
  insert into bundles
  select '${DUEL_CHAINS.crowd}', n + 1, 'e' || n, '', '{}' from generate_series(0, ${FIGHTS} / 3) n;
  update editions set revision = 2 where origin = 'import';
  analyze`;

async function post(url, body, headers) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  const answer = await fetch(url, { ...request, body: JSON.stringify(body) });
  if (!answer.ok) throw new Error(await answer.text());
  return answer.json();
}

/** Gives the function that casts one more counted pick on a live, settled fight. */
async function goLive(url) {
  const edition = { revealAt: '2000-01-01T00:00:00Z', fights: [smallFight()] };
  await post(`${url}/api/v1/admin/editions`, edition, { authorization: `Bearer ${ADMIN_TOKEN}` });
  const [{ id: fightId }] = (await (await fetch(`${url}/api/v1/edition`)).json()).fights;
  let voters = 0;
  const pick = async (choice = 'a') => {
    const headers = { 'x-forwarded-for': `2001:db8:${(++voters).toString(16)}::1` };
    const ballot = { fightId, choice, pickId: randomUUID() };
    const answer = await post(`${url}/api/v1/picks`, ballot, headers);
    if (!answer.counted) throw new Error(JSON.stringify(answer));
    return answer.result.picks;
  };
  // Picks that come at once after a reveal would be a signal of stuffing.
  await delay(2 * SECOND);
  for (let count = 0; count < 60; count++) await pick(count % 5 < 2 ? 'b' : 'a');
  return pick;
}

/** The live fight's models have met nobody else, so each pick for A widens the gap between them. */
function gapIn(standings) {
  const [one, other] = standings.filter(({ competitor }) => !competitor.includes('model-'));
  return other ? one.rating - other.rating : 0;
}

function watch(rig, url, ratingChanges) {
  const socket = io(url, { transports: ['websocket'], forceNew: true, auth: { ratingChanges } });
  rig.onClose(() => socket.close());
  const viewer = { bytes: 0, heard: [] };
  socket.onAny((name, payload) => {
    if (name.startsWith('rating')) viewer.bytes += JSON.stringify(payload).length;
  });
  socket.on('ratings', ({ standings }) =>
    viewer.heard.push({ at: performance.now(), gap: gapIn(standings) }),
  );
  return viewer;
}

/** Picks at an even pace, and gives each one's tally and the time at which it was sent. */
async function trickle(pick, seconds) {
  const [picks, began] = [[], performance.now()];
  while (picks.length < seconds * PICKS_PER_SECOND) {
    const sentAt = performance.now();
    picks.push({ sentAt, tally: await pick() });
    await delay(began + (picks.length * SECOND) / PICKS_PER_SECOND - performance.now());
  }
  return picks;
}

async function measure(root, database, seconds) {
  const rig = openRig({ pinned: false });
  try {
    const { RATING_PRIOR = 'light' } = process.env;
    const arena = await openMeteredArena(rig, root, database, { RATING_PRIOR, SAMPLES: 'false' });
    for (const statement of RECORD.split(';')) await arena.query(statement);
    const pick = await goLive(arena.url);
    const viewers = Array.from({ length: VIEWERS }, (_, at) => watch(rig, arena.url, at % 2 > 0));
    const [program, page] = viewers;
    // The first fit of the whole record, and the compiler's warming up, are not part of the trickle.
    while (!program.heard.some(({ gap }) => gap > 0)) await trickle(pick, 1);
    await trickle(pick, seconds);

    const [meter, bytesBefore] = [await arena.meter(), page.bytes];
    const picks = await trickle(pick, seconds);
    const load = await meter();
    const bytesPerSecond = (page.bytes - bytesBefore) / seconds;
    await delay(2 * SECOND);
    const waits = waitsOf(picks, program.heard, await recordOf(arena), RATING_PRIOR);
    return { ...load, bytesPerSecond, medianMs: median(waits), slowestMs: Math.max(...waits) };
  } finally {
    await rig.close();
  }
}

function recordOf(arena) {
  const side = (name) => `(select model from builds where fight_id = id and side = '${name}')`;
  return arena.query(`
    select id, json_build_object('a', ${side('a')}, 'b', ${side('b')}) as competitors,
      json_build_object('a', a, 'b', b) as picks
    from fights join tallies on fight_id = id`);
}

/** How long after each pick a viewer had ratings that include it, by a fit of our own. */
function waitsOf(picks, heard, record, prior) {
  const live = record.find(({ competitors }) => !competitors.a.includes('model-'));
  return picks.map(({ sentAt, tally }) => {
    live.picks = tally;
    const gap = gapIn(fightRatings(record, prior));
    return (heard.find((event) => event.gap >= gap - 1e-5)?.at ?? Infinity) - sentAt;
  });
}

export default async function ({ quick }) {
  const [rows, targets, roots] = [[], [], releaseRoots()];
  for (const database of DATABASES) {
    const contenders = roots.map((root) => () => measure(root, database, quick ? 3 : 15));
    const [own, release] = await inTurns(1, contenders);
    for (const [name, { spread }] of Object.entries({ Blindpick: own, 'The release': release })) {
      rows.push({
        Arena: `${name}, ${database}`,
        '% of a core': spread('corePercent'),
        'Queries a second': spread('queriesPerSecond'),
        'Pick to ratings, median ms': spread('medianMs'),
        'Slowest, ms': spread('slowestMs'),
        "A page's ratings, bytes a second": spread('bytesPerSecond'),
        "CPU ÷ the release's":
          name === 'Blindpick' ? spreadOf(ratios('corePercent', own, release)) : '',
      });
    }
    targets.push(
      target.atMost(10, `% of a core, ${database}`, own.all('corePercent')),
      target.atMost(SECOND, `Slowest pick to ratings, ms, ${database}`, own.all('slowestMs')),
    );
  }
  console.log(`${PICKS_PER_SECOND} picks a second, ${MODELS} models and ${FIGHTS} fights.\n`);
  printTable(rows);
  printTable(targets);
}
