import { LRUCache } from 'lru-cache';
import type { SeasonStandings } from '../../shared/seasons/protocol.ts';
import type { Database } from '../platform/database/database.ts';
import { frozenStandings } from './bundle.ts';
import { Ledger } from './ledger.ts';
import { readPublicSeason } from './season-store.ts';

const FROZEN_SEASONS_HELD = 32;

/** The seasons that this hub has been asked about. Nothing is loaded before that. */
export class LiveSeasons {
  private readonly ledgers = new Map<string, Promise<Ledger>>();
  private readonly frozen: LRUCache<string, SeasonStandings, Ledger>;

  constructor(private readonly database: Database) {
    this.frozen = new LRUCache({
      max: FROZEN_SEASONS_HELD,
      ignoreFetchAbort: true,
      fetchMethod: (_id, _stale, { context }) => frozenStandings(database, context.season),
    });
  }

  /** It may be behind: ask it to catch up where that matters. */
  ledger(id: string): Promise<Ledger> {
    let ledger = this.ledgers.get(id);
    if (!ledger) {
      const { database } = this;
      ledger = readPublicSeason(database, id).then((season) => Ledger.open(database, season));
      this.ledgers.set(id, ledger);
      ledger.catch(() => this.ledgers.delete(id));
    }
    return ledger;
  }

  async standings(id: string): Promise<SeasonStandings> {
    const ledger = await this.ledger(id);
    await ledger.catchUp();
    if (ledger.season.status === 'closed') return this.frozen.forceFetch(id, { context: ledger });
    return { seasonId: id, status: 'open', ...(await ledger.results()) };
  }
}
