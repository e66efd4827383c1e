import { startErasure } from '../../workers/voters/erasure.ts';
import { prepareVoters } from '../audience/prepare-voters.ts';
import { runShow } from '../audience/show.ts';
import { ballotRoutes } from '../ballots/routes.ts';
import { PickService } from '../ballots/service.ts';
import { servePicks } from '../ballots/sockets.ts';
import type { Part } from './part.ts';

/** The reveal, the picks and the ticks. */
export const audience: Part = {
  work: ({ platform }) => [startErasure(platform)],

  async serve({ platform, hub, fights, voterKeys, schedule, leaderboard }) {
    const picks = new PickService(platform, fights, voterKeys);
    const sights = servePicks(platform, hub, picks);
    prepareVoters(platform, hub, schedule, voterKeys);
    await runShow(platform, hub, { schedule, leaderboard, sights });
    return ballotRoutes(picks);
  },
};
