import { raiseAlert, resolveAlert } from '../../server/alerts/store.ts';
import type { CardMaker } from '../../server/editions/cards.ts';
import {
  abandonEdition,
  cardOfDay,
  changeSchedule,
  scheduledEditions,
  type OpenEdition,
} from '../../server/editions/edition-store.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { Loop } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { timetableOf } from '../../server/platform/settings.ts';
import { keepSampleSeason } from '../../server/samples/season.ts';
import { dueCardDay } from '../../shared/editions/schedule.ts';
import { SECOND } from '../../shared/time.ts';

const isHopeless = (edition: OpenEdition) =>
  edition.firstReadyAt === null && !edition.stillBuilding;

async function watchWaitingEditions(platform: Platform): Promise<void> {
  const { database, clock, changes } = platform;
  for (const edition of await scheduledEditions(database)) {
    const stays = 'The last edition stays live.';
    if (isHopeless(edition)) {
      await changeSchedule(database, (transaction) =>
        abandonEdition(transaction, edition.id, clock.now()),
      );
      const advice = '"blindpick edition run" makes a new card.';
      await raiseAlert(
        platform,
        `failed:${edition.id}`,
        `Every fight of ${edition.id} failed. ${stays} ${advice}`,
      );
      changes.announce('editions');
    } else if (edition.firstReadyAt === null && edition.revealAt <= clock.now()) {
      await raiseAlert(
        platform,
        `late:${edition.id}`,
        `No fight of ${edition.id} was ready at its reveal. ${stays}`,
      );
    }
  }
}

/** Does whatever the clock and the stored state call for, so a late start catches up by itself. */
export function startScheduler(platform: Platform, cards: CardMaker): Loop {
  const { database, clock, settings } = platform;
  // Screening can take a while and cost money, so one worker does it, aside from this loop.
  const jobs = new Jobs(platform, 1);

  async function makeDueCard(): Promise<void> {
    const day = dueCardDay(clock.now(), timetableOf(settings));
    // With no key, the arena is run on samples or imports, and a missing card is no trouble.
    if (!day || !settings.OPENROUTER_API_KEY || (await cardOfDay(database, day))) return;
    const obstacle = await cards.obstacle(day);
    if (obstacle) return raiseAlert(platform, 'no-card', obstacle);
    jobs.offer(`card:${day}`, async (signal) => {
      if (await cardOfDay(database, day)) return;
      await cards.make(day, signal);
      await resolveAlert(database, 'no-card');
    });
  }

  return new Loop(
    platform,
    { name: 'scheduler', everyMs: SECOND, topics: ['editions'] },
    async () => {
      await keepSampleSeason(platform);
      await makeDueCard();
      await watchWaitingEditions(platform);
    },
  );
}
