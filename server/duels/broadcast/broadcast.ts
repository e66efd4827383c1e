import type { Schedule } from '../../../shared/duels/editions/protocol.ts';
import type { Leaderboard } from '../../../shared/duels/leaderboard/protocol.ts';
import type { Feed } from '../../platform/feed.ts';
import { Frame } from '../../platform/hub/frame.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { Loop } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { RatingsSender } from './ratings-sender.ts';
import { serveRulings } from './rulings.ts';
import { Ticker, type TickerParts } from './ticker.ts';
import { wantsDuel } from '../viewers.ts';

const TICK_MS = 500;
const SLOWEST_TICK_MS = 2000;
/** With this many picks unanswered, ticks are at their slowest. Each answer carries its own split anyway. */
const STORM_OF = 500;

/** Ticks also thin out in a crowd so large that they would take over a quarter of a hub's time. */
const restMs = (tookMs: number) => Math.min(Math.max(3 * tookMs, TICK_MS / 4), SLOWEST_TICK_MS);

interface Parts extends TickerParts {
  leaderboard: Feed<Leaderboard>;
}

/** Whether clients already hold all of the edition but its key. */
function wasAnnounced({ edition }: Schedule, { next }: Schedule): boolean {
  return edition?.id === next.id && JSON.stringify(edition.fights) === JSON.stringify(next.fights);
}

/** Keeps every viewer on this hub up to date: all of the state on connecting, then each change. */
export async function broadcastToViewers(
  platform: Platform,
  hub: Hub,
  parts: Parts,
): Promise<void> {
  const { viewers, schedule, leaderboard } = parts;
  const ticker = new Ticker(platform, hub, parts, await serveRulings(platform, hub));
  const ratings = new RatingsSender(platform, viewers, leaderboard);
  let scheduleOwed = false;
  let tickedAt = -Infinity;
  const sendSchedule = () => {
    scheduleOwed = false;
    viewers.send('schedule', schedule.value);
  };

  const wakesOn = ['ballots', 'ratings'] as const;
  const options = { name: 'tick', everyMs: TICK_MS, restMs, sleeps: true, wakesOn };
  const ticking = new Loop(platform, options, async (alarm) => {
    const inStorm = platform.activity.openRequests > STORM_OF;
    if (inStorm && performance.now() < tickedAt + SLOWEST_TICK_MS) return alarm.stayAwake();
    tickedAt = performance.now();
    if (viewers.size > 0) alarm.stayAwake();
    // The schedule, the tick and the ratings are queued in one turn, so that they share a write.
    await ticker.count().finally(() => scheduleOwed && sendSchedule());
    await Promise.all([ticker.send(), ratings.send()]);
    if (ticker.crowd.viewers > 0) alarm.stayAwake();
  });
  await ticking.run();

  const encodeState = () =>
    Frame.sharing('snapshot', { ...schedule.value, leaderboard: leaderboard.value });
  let snapshotWith = encodeState();
  for (const feed of [schedule, leaderboard]) feed.onChange(() => (snapshotWith = encodeState()));
  hub.onConnect((connection) => {
    if (!wantsDuel(connection)) return;
    viewers.join(connection);
    ticking.wake();
  });
  hub.fullSnapshot = (connection, greeting) => {
    if (!wantsDuel(connection)) return undefined;
    ratings.noteGiven(connection);
    return snapshotWith({ ...greeting, ...ticker.crowd });
  };
  viewers.onLateJoin = (connection) => {
    ticking.wake();
    connection.write(Frame.of('schedule', schedule.value));
    connection.write(Frame.of('ratings', leaderboard.value));
    ratings.noteGiven(connection);
  };

  schedule.onChange((latest, earlier) => {
    const { edition } = latest;
    if (!edition || edition.id === earlier.edition?.id) return sendSchedule();
    // When the key is all that clients lack, it goes alone and the rest rides with the next tick.
    if (wasAnnounced(latest, earlier)) scheduleOwed = true;
    else sendSchedule();
    const { id: editionId, key, liveAt } = edition;
    viewers.sendAtOnce('reveal', { editionId, key, liveAt });
  });
}
