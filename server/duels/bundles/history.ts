import type { Ruling } from '../../../shared/ballots/rulings.ts';
import { extentsOf } from '../../ballots/record.ts';
import { readRulings } from '../../ballots/rulings/store.ts';
import { NO_PICKS } from '../../ballots/store.ts';
import { withLock, type Database } from '../../platform/database/database.ts';
import { splitsUnder, storeWeights, unweighedEditions } from '../picks/weighing.ts';
import { closedFights, type ClosedEdition, type ClosedFight } from './store.ts';

/**
 * A chain's editions as they stood at each close, whatever has been ruled since. For bundles that are
 * written in a row, it reads an edition once, and again only after a close that follows a ruling on it.
 */
export class History {
  private everyRuling: Ruling[] | undefined;
  private readonly counted = new Map<string, { lastRuling: number; fights: ClosedFight[] }>();

  constructor(
    private readonly database: Database,
    private readonly editions: ClosedEdition[],
  ) {}

  /** `publishedUpTo` is the last ruling before the close of the edition before. */
  async atCloseOf(edition: ClosedEdition) {
    const { database, editions, counted } = this;
    const chain = editions.slice(0, editions.indexOf(edition) + 1);
    const ids = new Set(chain.map(({ id }) => id));
    this.everyRuling ??= await readRulings(database);
    const rulings = this.everyRuling.filter(
      ({ number, contestId }) => number <= edition.lastRuling && ids.has(contestId),
    );
    const lastRulings = new Map(rulings.map(({ contestId, number }) => [contestId, number]));
    const lastRulingOn = (id: string) => lastRulings.get(id) ?? 0;

    const unread = [...ids].filter((id) => counted.get(id)?.lastRuling !== lastRulingOn(id));
    await storeWeights(database, unread);
    // Under the lock, so that the tallies reflect exactly the rulings that the extents reach.
    const now = await withLock(database, 'rulings', async (transaction) => ({
      fights: await closedFights(transaction, 'fights.editionId', unread),
      extents: await extentsOf(transaction, 'editions', unread),
      unweighed: await unweighedEditions(transaction, unread),
    }));
    for (const { id, lastRuling } of now.extents) {
      const fights = now.fights.filter(({ editionId }) => editionId === id);
      if (lastRuling > lastRulingOn(id) || now.unweighed.some((each) => each.id === id)) {
        const own = rulings.filter(({ contestId }) => contestId === id);
        const splits = await splitsUnder(database, id, own);
        for (const fight of fights) {
          const { picks = NO_PICKS, weights = null } = splits.get(fight.id) ?? {};
          Object.assign(fight, { picks, weights });
        }
      }
      counted.set(id, { lastRuling: lastRulingOn(id), fights });
    }
    const fights = chain.flatMap(({ id }) => counted.get(id)?.fights ?? []);
    return { fights, rulings, publishedUpTo: chain.at(-2)?.lastRuling ?? 0 };
  }
}
