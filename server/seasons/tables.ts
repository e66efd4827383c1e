import type { Generated } from 'kysely';
import type { Kind, Measures } from '../../shared/outputs/kinds.ts';
import type { Matchup } from '../../shared/seasons/chooser.ts';
import type { Transcript } from '../../shared/seasons/generation/protocol.ts';
import type { Plan, RetryGround } from '../../shared/seasons/plan.ts';
import type { Json } from '../platform/database/database.ts';

declare module '../platform/changes.ts' {
  interface Topics {
    seasons: true;
    generations: true;
  }
}

interface Seasons {
  id: string;
  status: 'draft' | 'open' | 'closed';
  sample: Generated<boolean>;
  /** Whether it closed while every ballot added volatility, and so keeps that rule. */
  drift: Generated<boolean>;
  /** When it opened. */
  liveAt: Date | null;
  closedAt: Date | null;
  lastPosition: Generated<number>;
  /** The last ballot before the close. Later ones are stored, but are in none of its files. */
  finalPosition: number | null;
  /** Grows with every change that can move a rating. */
  revision: Generated<number>;
}

/** What one competitor made of one prompt. */
export interface Output {
  seasonId: string;
  competitor: string;
  promptId: string;
  kind: Kind;
  /** Null if the competitor failed, and in the open sample season, whose files are drawn on request. */
  fileHash: string | null;
  /** Why there is no output, or why the arena could not show it. */
  failure: string | null;
  toolVersion: string;
  /** Why the first try was given up, if there was a second. */
  retry: RetryGround | null;
  reusedFrom: string | null;
  deviation: string | null;
  /** May describe the output, so it is shown only after the close. */
  note: string | null;
  /** The record of a run of `season generate`, published at the close. */
  generation: Transcript | null;
}

/** One matchup as put to one voter. It is erased with the day's secret. */
export interface ShowingRow {
  /** The ticket is the ballot's pick id, so this is also its `pickHash`. */
  ticketHash: string;
  matchupId: string;
  flipped: boolean;
  period: string;
  voterKey: string;
  /** Null where it is the voter key itself. */
  browserKey: string | null;
  issuedAt: Date;
}

declare module '../platform/database/database.ts' {
  interface Tables {
    seasons: Seasons;
    matchups: Matchup & { seasonId: string };
    seasonPlans: { seasonId: string; plan: Json<Plan>; createdAt: Date };
    outputs: Omit<Output, 'generation'> & {
      blindId: string;
      generation: Json<Transcript | null>;
      /** The voters' copy with the season's names masked, and what was said of the file, at the opening. */
      openedHash: string | null;
      openedBytes: number | null;
      openedMeasures: Json<Measures> | null;
      openedSlips: Json<string[]> | null;
    };
    showings: ShowingRow;
  }
}
