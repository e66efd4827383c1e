// A hub that shares its process and its embedded database with the ratings worker: the worst case.
import { randomUUID } from 'node:crypto';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { setTimeout as delay } from 'node:timers/promises';
import { sql } from 'kysely';
import { io } from 'socket.io-client';
import { startArena } from '../../server/app.ts';
import { fightTallies } from '../../server/duels/leaderboard/store.ts';
import { readSettings } from '../../server/wiring/settings.ts';
import { fightRatings, rateFights } from '../../shared/ratings/fights.ts';
import { smallFight } from '../../test/support/builds.ts';
import { startRefitting } from '../../workers/duels/leaderboard/refit.ts';
import { inRuns, median, printTable } from './report.ts';

const SETTINGS = { PORT: '0', ADMIN_TOKEN: 'a-benchmark-token' };
const PICK_EVERY_MS = 50;

/** Closed editions of three fights, written directly: playing them would take hours. */
async function fillRecord(database, fights, models) {
  const statements = `
    insert into editions (id, origin, status, key, created_at, reveal_at, live_at, live_order, revision)
    select 'e' || n, 'import', 'closed', '', now(), now(), now(), -1 - n, 1
    from generate_series(0, ${fights} / 3) n;
    insert into fights (id, edition_id, slot, prompt_id, prompt, status, nonce)
    select 'f' || n, 'e' || n / 3, n % 3, '', '', 'ready', '' from generate_series(1, ${fights}) n;
    insert into builds (fight_id, side, model, status)
    select 'f' || n, side, 'lab/model-' || (n + gap) % ${models}, 'done'
    from generate_series(1, ${fights}) n,
      lateral (values ('a', 0), ('b', 1 + abs(hashint4(n)) % (${models} - 1))) sides (side, gap);
    insert into tallies
    select 'f' || n, 10 + n % ${models} + abs(hashint4(-n)) % 50, 10 + abs(hashint4(n)) % 150
    from generate_series(1, ${fights}) n`;
  for (const statement of statements.split(';')) await sql.raw(statement).execute(database);
}

function post(url, body, headers) {
  const request = { method: 'POST', headers: { 'content-type': 'application/json', ...headers } };
  return fetch(url, { ...request, body: JSON.stringify(body) }).then((answer) => answer.json());
}

/** Gives the function that casts one more counted pick on a live, settled fight. */
async function goLive(url) {
  const edition = { revealAt: '2000-01-01T00:00:00Z', fights: [smallFight()] };
  const authorization = `Bearer ${SETTINGS.ADMIN_TOKEN}`;
  await post(`${url}/api/v1/admin/editions`, edition, { authorization });
  const [{ id: fightId }] = (await (await fetch(`${url}/api/v1/edition`)).json()).fights;
  let voters = 0;
  const pick = async (choice = 'a') => {
    const headers = { 'x-forwarded-for': `2001:db8:${(++voters).toString(16)}::1` };
    const ballot = { fightId, choice, pickId: randomUUID() };
    const answer = await post(`${url}/api/v1/picks`, ballot, headers);
    if (!answer.counted) throw new Error(JSON.stringify(answer));
    return answer.result.picks;
  };
  for (let count = 0; count < 10; count++) await pick(count < 4 ? 'b' : 'a');
  return pick;
}

async function whilePicking(pick, count) {
  const stalls = monitorEventLoopDelay({ resolution: 1 });
  stalls.enable();
  const picks = [];
  while (picks.length < count) {
    const sentAt = performance.now();
    const tally = await pick();
    picks.push({ sentAt, ackMs: performance.now() - sentAt, tally });
    await delay(PICK_EVERY_MS);
  }
  stalls.disable();
  return { picks, stallMs: stalls.max / 1e6, ackMs: Math.max(...picks.map(({ ackMs }) => ackMs)) };
}

/** The live fight's models have met nobody else, so each pick for A widens the gap between them. */
function gapIn(standings) {
  const [one, other] = standings.filter(({ competitor }) => !competitor.includes('model-'));
  return one.rating - other.rating;
}

async function measure(arena, { fights, models, count }) {
  const { database } = arena.platform;
  await fillRecord(database, fights, models);
  const pick = await goLive(arena.url);
  const idle = await whilePicking(pick, count);

  await startRefitting(arena.platform).run();
  const heard = [];
  const socket = io(arena.url, { transports: ['websocket'] });
  socket.on('ratings', ({ standings }) =>
    heard.push({ at: performance.now(), gap: gapIn(standings) }),
  );
  const busy = await whilePicking(pick, count);
  await delay(3000);
  socket.close();

  const tallies = await fightTallies(database, 'crowd');
  const live = tallies.find(({ competitors }) => !competitors.a.includes('model-'));
  const waits = busy.picks.map(({ sentAt, tally }) => {
    live.picks = tally;
    const gap = gapIn(fightRatings(tallies));
    return (heard.find((event) => event.gap >= gap - 1e-7)?.at ?? Infinity) - sentAt;
  });
  const started = performance.now();
  rateFights(tallies);
  return {
    Fights: fights,
    Models: models,
    'One refit': performance.now() - started,
    'Longest stall, no refits': idle.stallMs,
    'Longest stall': busy.stallMs,
    'Slowest ack, no refits': idle.ackMs,
    'Slowest ack': busy.ackMs,
    'Pick to ratings, median': median(waits),
    'Pick to ratings, slowest': Math.max(...waits),
  };
}

async function runOnce({ quick }) {
  const count = quick ? 10 : 60;
  const sizes = quick
    ? [[300, 12]]
    : [
        [1000, 30],
        [10_000, 200],
      ];
  const rows = [];
  for (const [fights, models] of sizes) {
    const DATA_DIR = await mkdtemp(join(tmpdir(), 'blindpick-refit-'));
    const settings = readSettings({ ...SETTINGS, DATA_DIR });
    const arena = await startArena({ settings, hub: true, workers: false, logTo: { write() {} } });
    try {
      rows.push(await measure(arena, { fights, models, count }));
    } finally {
      await arena.stop();
      await rm(DATA_DIR, { recursive: true });
    }
  }
  console.log(`Milliseconds, over ${count} picks, ${PICK_EVERY_MS} ms apart.\n`);
  printTable(rows);
}

export default ({ quick }) => inRuns(quick ? 1 : 3, () => runOnce({ quick }));
