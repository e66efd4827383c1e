import { setImmediate as nextTurn } from 'node:timers/promises';
import { sql } from 'kysely';
import type { Choice } from '../../shared/ballots/choices.ts';
import { vouchedKey } from '../../shared/ballots/networks.ts';
import { asShown, type SidedRow } from '../../shared/open-data/ballots.ts';
import type { Glicko2Standing } from '../../shared/ratings/glicko2-places.ts';
import { Scoreboard, type MeasuredOutput, type Results } from '../../shared/seasons/scoreboard.ts';
import { vouchedNetworks } from '../ballots/rulings/store.ts';
import { BROWSER_KEY } from '../ballots/voter-store.ts';
import type { Database } from '../platform/database/database.ts';
import type { Platform } from '../platform/platform.ts';
import { readSeason, type Season } from './season-store.ts';

/** Small enough that a page never keeps a pick waiting for long. */
const PAGE_SIZE = 1000;
const RATED_PER_TURN = 5000;

interface FirstBallot {
  position: number;
  fightId: string;
  voterKey: string;
  browserKey: string;
  networkKey: string | null;
  promptId: string;
  a: string;
  b: string;
  choice: Choice;
  excluded: boolean;
}

/**
 * The ballots that count unless a moderator has excluded them. Unlike an export, it loads no list
 * of matchups or rulings, so reading a few costs the same in a season of any size.
 */
export async function* firstBallots(
  database: Database,
  seasonId: string,
  { after, through }: { after: number; through: number },
  vouched: ReadonlySet<string>,
): AsyncGenerator<FirstBallot[]> {
  for (let done = after; done < through; done += PAGE_SIZE) {
    const page = sql`contest_id = ${seasonId}
      and position > ${done} and position <= ${Math.min(done + PAGE_SIZE, through)}`;
    const { rows } = await sql<FirstBallot & SidedRow>`
      select position, fight_id, prompt_id, choice, first as a, second as b, flipped, voter_key,
        ${BROWSER_KEY} as browser_key, network_key,
        position in (select position from ruled_ballots where ${page} and ruled = 'excluded')
          as excluded
      from ballots join matchups on matchups.id = fight_id
      where ${page} and reason is null and fight_id not in (select fight_id from voided_fights)
      order by position`.execute(database);
    yield rows.map((row) => {
      const { networkKey: key, voterKey } = row;
      const networkKey = key && vouched.has(key) ? vouchedKey(key, voterKey) : key;
      return { ...row, ...asShown(row, row.flipped), networkKey };
    });
  }
}

/** A few ballots at a time, so that a recount never keeps a pick waiting for long. */
export async function rateInTurns(board: Scoreboard): Promise<void> {
  while (board.rateSome(RATED_PER_TURN)) await nextTurn();
}

interface Replay {
  counts?: (ballot: FirstBallot) => boolean;
  outputs?: MeasuredOutput[];
}

export async function replaySeason(
  database: Database,
  { id, plan, drift, finalPosition, lastPosition }: Season,
  { counts = ({ excluded }) => !excluded, outputs }: Replay = {},
): Promise<Results> {
  const board = new Scoreboard(plan, { outputs, drift });
  const range = { after: 0, through: finalPosition ?? lastPosition };
  for await (const page of firstBallots(database, id, range, await vouchedNetworks(database, id))) {
    for (const ballot of page) if (counts(ballot)) board.add(ballot);
  }
  await rateInTurns(board);
  return board.results();
}

/** For moderators: the standings if the ballots at these positions all counted, or if none did. */
export async function seasonStandingsWith(
  { database }: Platform,
  seasonId: string,
  positions: number[],
  counted: boolean,
): Promise<Glicko2Standing[]> {
  const group = new Set(positions);
  const counts = ({ position, excluded }: FirstBallot) =>
    group.has(position) ? counted : !excluded;
  return (await replaySeason(database, await readSeason(database, seasonId), { counts })).standings;
}
