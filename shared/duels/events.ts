import type { Tally } from '../ballots/split.ts';
import type { Schedule } from './editions/protocol.ts';
import type { RatingChange } from './leaderboard/changes.ts';
import type { Leaderboard } from './leaderboard/protocol.ts';
import type {
  PickAnswer,
  ResumeAnswer,
  ResumeRequest,
  RuledFights,
  RuledFightsRequest,
} from './picks/protocol.ts';
import type { PickRequest } from '../fights/protocol.ts';
import type { Board } from './prompts/protocol.ts';
import type { ReactionCounts } from '../audience/reactions.ts';

export interface Crowd {
  viewers: number;
  /** Counted picks per live fight, both sides together. */
  totals: Record<string, number>;
  /** The number of the latest ruling on any edition, once there is one. */
  lastRuling?: number;
}

export interface Tick extends Crowd {
  /** Only for fights that this connection has picked, or shown a receipt for. */
  splits: Record<string, Tally>;
  /** Since the last tick, if there were any. */
  reactions?: ReactionCounts;
}

declare module '../platform/protocol.ts' {
  interface Handshake {
    /** If false, the snapshot is only a greeting, and none of the daily duel's events follow. */
    duel?: boolean;
    /** If true, `rating-changes` comes in place of `ratings` wherever it can. */
    ratingChanges?: boolean;
  }
  interface Snapshot extends Schedule, Crowd {
    leaderboard: Leaderboard;
  }
  interface Notices {
    reveal: { editionId: string; key: string; liveAt: string };
    schedule: Schedule;
    tick: Tick;
    ratings: Leaderboard;
    'rating-changes': RatingChange[];
    prompts: Board;
  }
  interface Requests {
    pick: { request: PickRequest; answer: PickAnswer };
    react: { request: { counts: ReactionCounts }; answer: object };
    resume: { request: ResumeRequest; answer: ResumeAnswer };
    'ruled-fights': { request: RuledFightsRequest; answer: RuledFights };
    'watch-prompts': { request: { watching: boolean }; answer: Board };
  }
}
