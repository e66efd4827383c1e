import type { Generated } from 'kysely';

interface Seasons {
  id: string;
  status: 'draft' | 'open' | 'closed';
  sample: Generated<boolean>;
  /** When it opened. */
  liveAt: Date | null;
  closedAt: Date | null;
  lastPosition: Generated<number>;
  /** Grows with every change that can move a rating. */
  revision: Generated<number>;
}

/** A prompt and an unordered pair of competitors. Its id is the `fight_id` of its ballots. */
interface Matchups {
  id: string;
  seasonId: string;
  promptId: string;
  first: string;
  second: string;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    seasons: Seasons;
    matchups: Matchups;
  }
}
