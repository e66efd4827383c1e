// Weights are worked out from the record, so that a pick needs no row or index for them.
import { Mutex } from 'async-mutex';
import { sql, type RawBuilder } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Side } from '../../../shared/ballots/choices.ts';
import { vouchedKey } from '../../../shared/ballots/networks.ts';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import type { Split } from '../../../shared/ballots/split.ts';
import { Scales, type WeighedPick } from '../../../shared/ballots/weights.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { excludedPositions, findBallots, vouchedNetworks } from '../../ballots/rulings/store.ts';
import { BROWSER_KEY } from '../../ballots/voter-store.ts';
import type { Database } from '../../platform/database/database.ts';

/** Small enough that a page never keeps a pick waiting for long. */
const PAGE_SIZE = 5000;

type Splits = Map<string, Split>;

interface FirstPick extends WeighedPick {
  position: number;
  fightId: string;
}

/** One edition's fights, weighed as far as a position. */
class Weighing {
  private readonly fights = new Map<string, Scales>();
  private position = 0;
  private excluded = new Set<number>();
  private vouched: ReadonlySet<string> = new Set();

  constructor(
    private readonly database: Database,
    private readonly editionId: string,
  ) {}

  get splits(): Splits {
    return new Map([...this.fights].map(([id, { split }]) => [id, split]));
  }

  /** An exclusion moves only its own picks. A change of vouches starts the reading again. */
  async rule(excludedNow: number[], vouched: ReadonlySet<string>): Promise<void> {
    const excluded = new Set(excludedNow);
    if (vouched.size !== this.vouched.size || [...vouched].some((key) => !this.vouched.has(key))) {
      [this.position, this.vouched] = [0, vouched];
      this.fights.clear();
    }
    const changed = [...this.excluded, ...excluded].filter(
      (position) => excluded.has(position) !== this.excluded.has(position),
    );
    for (const pick of await this.readAt(changed)) {
      this.scalesOf(pick.fightId).add(pick, excluded.has(pick.position) ? -1 : 1);
    }
    this.excluded = excluded;
  }

  async readThrough(lastPosition: number): Promise<void> {
    while (this.position < lastPosition) {
      const end = Math.min(this.position + PAGE_SIZE, lastPosition);
      for (const pick of await this.read(sql`position > ${this.position} and position <= ${end}`)) {
        if (!this.excluded.has(pick.position)) this.scalesOf(pick.fightId).add(pick);
      }
      this.position = end;
    }
  }

  /** For each fight that these ballots are on: its split if they all counted, and if none did. */
  async compare(positions: number[]) {
    const picks = await this.readAt(positions);
    return [...new Set(picks.map(({ fightId }) => fightId))].map((fightId) => {
      const own = (isExcluded: boolean) =>
        picks.filter(
          (pick) => pick.fightId === fightId && this.excluded.has(pick.position) === isExcluded,
        );
      const scales = this.scalesOf(fightId);
      return {
        fightId,
        with: scales.splitAfter({ added: own(true) }),
        without: scales.splitAfter({ taken: own(false) }),
      };
    });
  }

  private scalesOf(fightId: string): Scales {
    let scales = this.fights.get(fightId);
    if (!scales) this.fights.set(fightId, (scales = new Scales()));
    return scales;
  }

  /** Only those that the reading has reached. */
  private async readAt(positions: number[]): Promise<FirstPick[]> {
    const reached = positions.filter((position) => position <= this.position);
    if (reached.length === 0) return [];
    return this.read(sql`position in (select unnest(${reached}::integer[]))`);
  }

  /** As one text, which the embedded database hands over much faster than rows. */
  private async read(positions: RawBuilder<unknown>): Promise<FirstPick[]> {
    const { rows } = await sql<{ picks: string | null }>`
      select string_agg(concat(position, ',', fight_id, ',', choice, ',',
        coalesce(network_key, ',' || ${BROWSER_KEY})), ' ') as picks
      from ballots
      where contest_id = ${this.editionId} and ${positions} and reason is null`.execute(
      this.database,
    );
    return (rows[0]?.picks?.split(' ') ?? []).map((pick) => {
      const [position = '', fightId = '', side, network = '', browserKey] = pick.split(',');
      const networkKey = this.vouched.has(network) ? vouchedKey(network, position) : network;
      return { position: Number(position), fightId, side: side as Side, networkKey, browserKey };
    });
  }
}

/** How far an edition's record reaches. */
interface Extent {
  id: string;
  lastPosition: number;
  lastRuling: number;
}

/** For a row of `editions`. */
export const LAST_RULING = sql<number>`(
  select coalesce(max(number), 0) from rulings where contest_id = editions.id)`;

const extentOf = (database: Database, id: string): Promise<Extent> =>
  database
    .selectFrom('editions')
    .select(['id', 'lastPosition', LAST_RULING.as('lastRuling')])
    .where('id', '=', id)
    .executeTakeFirstOrThrow();

type Followed = { weighing: Weighing; lastRuling: number; turn: Mutex };

/** A process's hub and worker share these, so it reads each of the live edition's ballots once. */
const followed = new WeakMap<Database, LRUCache<string, Followed>>();

function follow<Result>(
  database: Database,
  { id, lastPosition, lastRuling }: Extent,
  use: (weighing: Weighing) => Result | Promise<Result>,
): Promise<Result> {
  const editions =
    followed.get(database) ??
    new LRUCache({ max: 8, ttl: 60 * MINUTE, ttlAutopurge: true, updateAgeOnGet: true });
  followed.set(database, editions);
  const edition = editions.get(id) ?? {
    weighing: new Weighing(database, id),
    lastRuling: 0,
    turn: new Mutex(),
  };
  if (!editions.has(id)) editions.set(id, edition);
  return edition.turn.runExclusive(async () => {
    const { weighing } = edition;
    if (lastRuling > edition.lastRuling) {
      const excluded = await excludedPositions(database, id);
      await weighing.rule(excluded, await vouchedNetworks(database, id));
      edition.lastRuling = lastRuling;
    }
    await weighing.readThrough(lastPosition);
    return use(weighing);
  });
}

/** By fight, as the record stands at this extent or later. */
export const currentSplits = (database: Database, extent: Extent): Promise<Splits> =>
  follow(database, extent, ({ splits }) => splits);

/** The splits with and without the ballots at these positions. Other rulings stand. */
export const compareSplits = async (database: Database, editionId: string, positions: number[]) =>
  follow(database, await extentOf(database, editionId), (weighing) => weighing.compare(positions));

/** By fight, if these were all of the edition's rulings. It reads every ballot. */
export async function splitsUnder(database: Database, editionId: string, rulings: Ruling[]) {
  const { excluded, vouched } = new RulingBook(rulings);
  const ballots = await findBallots(database, [...excluded], editionId);
  const positions = ballots.map(({ position }) => position);
  const weighing = new Weighing(database, editionId);
  await weighing.rule(positions, vouched);
  await weighing.readThrough((await extentOf(database, editionId)).lastPosition);
  return weighing.splits;
}

/** Those of these editions that have changed since their weights were stored. */
export function unweighedEditions(database: Database, ids: string[]) {
  return database
    .selectFrom('editions')
    .leftJoin('weighings', 'weighings.editionId', 'editions.id')
    .select(['id', 'editions.revision', 'lastPosition', LAST_RULING.as('lastRuling')])
    .where('id', '=', sql<string>`any(${ids}::text[])`)
    .where('editions.revision', '>', sql<number>`coalesce(weighings.revision, 0)`)
    .execute();
}

/** Stored weights spare everyone from reading the ballots of an edition that has not changed. */
export async function storeWeights(database: Database, editionIds: string[]): Promise<void> {
  for (const edition of await unweighedEditions(database, editionIds)) {
    const { id: editionId, revision } = edition;
    // A pick or ruling made during this reading raises the revision, so it is weighed again.
    const splits = [...(await currentSplits(database, edition))];
    const weights = JSON.stringify(
      Object.fromEntries(splits.map(([id, own]) => [id, own.weights])),
    );
    await database
      .insertInto('weighings')
      .values({ editionId, revision, weights })
      .onConflict((conflict) =>
        conflict
          .column('editionId')
          .doUpdateSet({ revision, weights })
          .where('weighings.revision', '<', revision),
      )
      .execute();
  }
}
