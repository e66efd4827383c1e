// A contest's record is read by position: ballots are only ever added, so each is read once.
import { Mutex } from 'async-mutex';
import { sql, type RawBuilder } from 'kysely';
import type { Choice } from '../../shared/ballots/choices.ts';
import { vouchedKey } from '../../shared/ballots/networks.ts';
import type { Database } from '../platform/database/database.ts';
import { excludedPositions, vouchedNetworks } from './rulings/store.ts';
import { BROWSER_KEY } from './voter-store.ts';

/** Small enough that reading a page never keeps a pick waiting for long. */
const PAGE_SIZE = 2000;

/** How far a contest's ballots and rulings reach. */
export interface Extent {
  id: string;
  lastPosition: number;
  lastRuling: number;
}

/** The number of the latest ruling on a row of this table of contests, or 0. */
export const lastRulingIn = (table: string) => sql<number>`(
  select coalesce(max(number), 0) from rulings where contest_id = ${sql.table(table)}.id)`;

/** In the order of `ids`. */
export async function extentsOf(database: Database, table: string, ids: string[]) {
  const { rows } = await sql<Extent>`
    select id, last_position, ${lastRulingIn(table)} as last_ruling
    from unnest(${ids}::text[]) with ordinality as wanted (id, place)
    join ${sql.table(table)} using (id)
    order by place`.execute(database);
  return rows;
}

export async function extentOf(database: Database, table: string, id: string): Promise<Extent> {
  const [extent] = await extentsOf(database, table, [id]);
  if (!extent) throw new Error(`There is no contest ${id}.`);
  return extent;
}

/** A voter's first ballot on a fight, which counts unless a ruling says otherwise. */
export interface FirstBallot {
  position: number;
  fightId: string;
  choice: Choice;
  flipped: boolean;
  voterKey: string;
  browserKey: string;
  /** As published: each voter of a network that is vouched for has a key of their own. */
  networkKey: string | null;
}

type Row = [number, string, Choice, boolean, string, string, string];

/** What a contest's rulings do to its count, besides voiding fights. */
export interface Ruled {
  excluded: ReadonlySet<number>;
  vouched: ReadonlySet<string>;
}

export const ruledIn = async (database: Database, contestId: string): Promise<Ruled> => ({
  excluded: new Set(await excludedPositions(database, contestId)),
  vouched: await vouchedNetworks(database, contestId),
});

/** Hands each ballot that counts to a contest's own tally, once and in stored order. */
export class RecordReader {
  private position = 0;
  private readonly turn = new Mutex();

  /** Without `ruled`, it goes by the rulings that stand at its first reading. */
  constructor(
    private readonly database: Database,
    private readonly contestId: string,
    public ruled?: Ruled,
  ) {}

  /** A page that `take` fails on is handed over again at the next reading. */
  readThrough(lastPosition: number, take: (page: FirstBallot[]) => unknown): Promise<void> {
    return this.turn.runExclusive(async () => {
      while (this.position < lastPosition) {
        const { excluded } = (this.ruled ??= await ruledIn(this.database, this.contestId));
        const end = Math.min(this.position + PAGE_SIZE, lastPosition);
        const page = await this.read(sql`position > ${this.position} and position <= ${end}`);
        await take(page.filter(({ position }) => !excluded.has(position)));
        this.position = end;
      }
    });
  }

  /** The ballots at those of these positions that the reading has passed, excluded or not. */
  async readAgain(positions: number[]): Promise<FirstBallot[]> {
    const passed = positions.filter((position) => position <= this.position);
    if (passed.length === 0) return [];
    return this.read(sql`position = any(${passed}::integer[])`);
  }

  /**
   * The ballots come as one text, which the embedded database hands over much faster than rows.
   * Ids and keys need no escaping, and `format` is quicker than `json_build_array`.
   */
  private async read(positions: RawBuilder<unknown>): Promise<FirstBallot[]> {
    const { rows } = await sql<{ ballots: string | null }>`
      select string_agg(format('[%s,"%s","%s",%s,"%s","%s","%s"]', position, fight_id, choice,
        flipped::text, voter_key, ${BROWSER_KEY}, network_key), ',' order by position) as ballots
      from ballots
      where contest_id = ${this.contestId} and ${positions} and reason is null`.execute(
      this.database,
    );
    const ballots = JSON.parse(`[${rows[0]?.ballots ?? ''}]`) as Row[];
    return ballots.map(([position, fightId, choice, flipped, voterKey, browserKey, key]) => {
      const networkKey = this.ruled?.vouched.has(key) ? vouchedKey(key, voterKey) : key || null;
      return { position, fightId, choice, flipped, voterKey, browserKey, networkKey };
    });
  }
}
