import { secondsUntil, votePhase } from '../../../shared/audience/chat-vote.ts';
import type { Schedule } from '../../../shared/duels/editions/protocol.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { redirect } from '../../../shared/streaming/studio/commands.ts';
import { airingOf, heldScene, pollOf } from '../../../shared/streaming/studio/direction.ts';
import { studioIdOf, studioIdSchema } from '../../../shared/streaming/studio/protocol.ts';
import type { Stage, StageFinder } from '../../audience/chat/stages.ts';
import type { Feed } from '../../platform/feed.ts';
import { keptReading } from '../../platform/kept-reading.ts';
import type { Platform } from '../../platform/platform.ts';
import type { StudioService } from './service.ts';
import type { TellStudio } from './sockets.ts';
import { readStudios, type Studio } from './store.ts';

/** An overlay's last report on the edition before comes just after a reveal. */
const LAST_REPORT_MS = MINUTE;

/** Studios, for chat and for button boxes. One that was never stored is none. */
export function studioStages(
  platform: Platform,
  schedule: Feed<Schedule>,
  studios: StudioService,
  tell: TellStudio,
): StageFinder {
  const { database, clock } = platform;
  function stageOf({ id, direction }: Studio): Stage {
    const [current, now] = [schedule.value, clock.now()];
    const { scene, ...airing } = airingOf(direction, current, now);
    const { fightId, vote, unblinded } = scene;
    const { number = null, prompt = null } =
      current.edition?.fights.find((fight) => fight.id === fightId) ?? {};
    const secondsLeft = secondsUntil(vote?.closesAt, now);
    const voting = secondsLeft ? `${secondsLeft} s` : vote && votePhase(vote, airing.options, now);
    return {
      ...airing,
      id,
      hidesSplit: false,
      state: {
        kind: 'studio',
        label: fightId ? [`Fight ${number}`, voting].filter(Boolean).join(' · ') : 'Countdown',
        phase: fightId ? (unblinded ? 'unblinded' : 'blind') : 'countdown',
        ...{ fightId, number, prompt, secondsLeft },
        held: heldScene(direction, current.edition) !== undefined,
      },
      pollOf(id) {
        const { edition } = current;
        const isJustRevealed = edition && now - Date.parse(edition.liveAt) < LAST_REPORT_MS;
        const isVoted = isJustRevealed || edition?.fights.some((fight) => fight.id === id);
        return isVoted && airing.options.channel ? pollOf(direction, id) : undefined;
      },
      async settle({ relayed }) {
        const hasClosedEarly = vote?.forReveal && votePhase(vote, airing.options, now) !== 'open';
        if (relayed === !!direction.relayed && !hasClosedEarly) return false;
        tell(
          id,
          await studios.change(id, (before, at) => redirect(before, { relayed }, current, at)),
        );
        return true;
      },
    };
  }

  const read = (ids: string[]) => readStudios(database, ids);
  const readForScreens = keptReading(platform, read);

  async function stagesOf(roomIds: string[], from: typeof read) {
    const ids = roomIds.filter((id) => studioIdSchema.safeParse(id).success);
    const found = ids.length > 0 ? await from(ids) : [];
    return new Map(
      found.flatMap((studio) => (studio.version > 0 ? [[studio.id, stageOf(studio)]] : [])),
    );
  }

  return {
    inRooms: (roomIds) => stagesOf(roomIds, readForScreens),
    withKey: async (key) => (await stagesOf([studioIdOf(key)], read)).get(studioIdOf(key)),
  };
}
