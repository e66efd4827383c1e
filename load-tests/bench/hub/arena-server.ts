// The built product. Two baselines are this same hub with one method swapped for the plain way.
import { CamelCasePlugin, Kysely, PostgresDialect, sql } from 'kysely';
import pg from 'pg';
import { memoryInUse } from './meters.ts';
import { offer } from './rig.ts';

let BallotBox, Room, cast, sendEach;
let position = 1e9;
let patientDatabase;

/**
 * Commits side by side through the pool, so PostgreSQL can share their flushes. It does less than
 * the product: no lock, no gapless position, no tally and no tags.
 */
async function insertOne(contestId, pick) {
  const { ballotId, pickHash, fightId, choice, voter, castAt, via } = pick;
  await sql`
    insert into ballots (contest_id, position, ballot_id, pick_hash, fight_id, choice, voter_key,
      cast_at, via, elapsed_ms)
    values (${contestId}, ${position++}, ${ballotId}, ${pickHash}, ${fightId}, ${choice},
      ${voter.voterKey}, ${new Date(castAt)}, ${via}, 0)`.execute(patientDatabase);
  return { reason: null, picks: { a: 0, b: 0 } };
}

/** One tick for everyone, which is less work than each viewer's own. */
async function emitTick(name, payloadFor) {
  if (name !== 'tick') return sendEach.call(this, name, payloadFor);
  const tick = payloadFor({});
  const [member] = this.members;
  member?.socket.nsp.local.emit(name, tick);
}

let arena;

offer({
  memoryInUse,

  /** `root` is the checkout of the release to run. */
  async start(root, environment, roles) {
    const built = (module) => import(`${root}/dist/server/${module}.js`);
    const { startArena } = await built('app');
    const { readSettings } = await built('wiring/settings');
    ({ BallotBox } = await built('ballots/ballot-box'));
    // The last release keeps its rooms elsewhere, and is never run as a baseline of ticks.
    ({ Room } = await built('audience/room').catch(() => ({})));
    ({ cast } = BallotBox.prototype);
    sendEach = Room?.prototype.sendEach;
    arena = await startArena({ settings: readSettings(environment), ...roles });
    // As the hub's own, but with no time limit on a pick's wait in a storm, or on filling a record.
    const pool = new pg.Pool({ connectionString: environment.DATABASE_URL });
    const dialect = new PostgresDialect({ pool });
    patientDatabase = environment.DATABASE_URL
      ? new Kysely({ dialect, plugins: [new CamelCasePlugin()] })
      : arena.platform.database;
    return arena.url && Number(new URL(arena.url).port);
  },

  swapIn(baseline) {
    BallotBox.prototype.cast = baseline === 'one insert per pick' ? insertOne : cast;
    Room.prototype.sendEach = baseline === 'ticks by io.emit' ? emitTick : sendEach;
  },

  query: async (text) => (await sql.raw(text).execute(patientDatabase)).rows,

  /** The longest pass of one loop in the coming milliseconds. */
  async longestPass(loop, withinMs) {
    let longest = 0;
    arena.platform.activity.observer = (kind, name, _outcome, seconds) => {
      if (kind === 'loop' && name === loop) longest = Math.max(longest, 1000 * seconds);
    };
    await new Promise((resolve) => setTimeout(resolve, withinMs));
    return longest;
  },
});
