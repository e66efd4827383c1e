// Weights are worked out from the record, so that a pick needs no row or index for them.
import { isDeepStrictEqual } from 'node:util';
import { Mutex } from 'async-mutex';
import { sql } from 'kysely';
import { LRUCache } from 'lru-cache';
import type { Side } from '../../../shared/ballots/choices.ts';
import { RulingBook, type Ruling } from '../../../shared/ballots/rulings.ts';
import type { Split } from '../../../shared/ballots/split.ts';
import { Scales } from '../../../shared/ballots/weights.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import {
  extentOf,
  lastRulingIn,
  RecordReader,
  ruledIn,
  type Extent,
  type FirstBallot,
  type Ruled,
} from '../../ballots/record.ts';
import { findBallots } from '../../ballots/rulings/store.ts';
import type { Database } from '../../platform/database/database.ts';
import { quietly } from '../../platform/database/writes.ts';

type Splits = Map<string, Split>;

const UNRULED: Ruled = { excluded: new Set(), vouched: new Set() };

const weighed = ({ choice, networkKey, browserKey }: FirstBallot) => ({
  side: choice as Side,
  networkKey,
  browserKey,
});

/** One edition's fights, weighed as far as its record has been read. */
class Weighing {
  private readonly fights = new Map<string, Scales>();
  private ruled = UNRULED;
  private reader: RecordReader;

  constructor(
    private readonly database: Database,
    private readonly editionId: string,
  ) {
    this.reader = new RecordReader(database, editionId, UNRULED);
  }

  get splits(): Splits {
    return new Map([...this.fights].map(([id, { split }]) => [id, split]));
  }

  /** An exclusion moves only its own picks. A change of vouches starts the reading again. */
  async rule(ruled: Ruled): Promise<void> {
    const { excluded, vouched } = this.ruled;
    if (!isDeepStrictEqual(ruled.vouched, vouched)) {
      this.reader = new RecordReader(this.database, this.editionId);
      this.fights.clear();
    }
    const changed = [...excluded, ...ruled.excluded].filter(
      (position) => excluded.has(position) !== ruled.excluded.has(position),
    );
    for (const ballot of await this.reader.readAgain(changed)) {
      this.scalesOf(ballot.fightId).add(weighed(ballot), excluded.has(ballot.position) ? 1 : -1);
    }
    this.ruled = this.reader.ruled = ruled;
  }

  readThrough(lastPosition: number): Promise<void> {
    return this.reader.readThrough(lastPosition, (page) => {
      for (const ballot of page) this.scalesOf(ballot.fightId).add(weighed(ballot));
    });
  }

  /** For each fight that these ballots are on: its split if they all counted, and if none did. */
  async compare(positions: number[]) {
    const ballots = await this.reader.readAgain(positions);
    return [...new Set(ballots.map(({ fightId }) => fightId))].map((fightId) => {
      const own = (isExcluded: boolean) =>
        ballots
          .filter((ballot) => ballot.fightId === fightId)
          .filter(({ position }) => this.ruled.excluded.has(position) === isExcluded)
          .map(weighed);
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
}

export const LAST_RULING = lastRulingIn('editions');

type Followed = { weighing: Weighing; lastRuling: number; turn: Mutex };

/** A process's hub and worker share their weighings, so that each ballot is read only once. */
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
      await weighing.rule(await ruledIn(database, id));
      edition.lastRuling = lastRuling;
    }
    await weighing.readThrough(lastPosition);
    return use(weighing);
  });
}

/** Each fight's split, as the record stands at this extent or later. */
export const currentSplits = (database: Database, extent: Extent): Promise<Splits> =>
  follow(database, extent, ({ splits }) => splits);

/** The splits with and without the ballots at these positions. Other rulings stand. */
export const compareSplits = async (database: Database, editionId: string, positions: number[]) =>
  follow(database, await extentOf(database, 'editions', editionId), (weighing) =>
    weighing.compare(positions),
  );

/** Each fight's split, if these were all of the edition's rulings. It reads every ballot. */
export async function splitsUnder(database: Database, editionId: string, rulings: Ruling[]) {
  const { excluded, vouched } = new RulingBook(rulings);
  const ballots = await findBallots(database, [...excluded], editionId);
  const positions = new Set(ballots.map(({ position }) => position));
  const weighing = new Weighing(database, editionId);
  await weighing.rule({ excluded: positions, vouched });
  await weighing.readThrough((await extentOf(database, 'editions', editionId)).lastPosition);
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
    await quietly(database)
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
