import {
  readAgenda,
  type OpenEdition,
  type StoredAgenda,
} from '../../server/duels/agenda-store.ts';
import {
  abandonEdition,
  changeSchedule,
  scheduledEditions,
} from '../../server/duels/editions/edition-store.ts';
import type { CardMaker } from '../../server/duels/editions/cards.ts';
import { followTimetable } from '../../server/duels/editions/following.ts';
import { keepSampleEditions } from '../../server/duels/sample/seed.ts';
import { usableProviders } from '../../server/models/providers/store.ts';
import { raiseAlert, resolveAlert } from '../../server/platform/alerts.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { Loop, type Alarm } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { dueDay, turningPoints } from '../../shared/duels/editions/outlook.ts';
import { HOUR, SECOND } from '../../shared/platform/time.ts';

const isHopeless = (edition: OpenEdition) =>
  edition.firstReadyAt === null && !edition.stillBuilding;

/** Alerts about a reveal that is on its way. */
const ABOUT_REVEAL = ['unready', 'late'];

const STAYS = 'The last edition stays live.';

async function giveUpOn(platform: Platform, { id, day }: OpenEdition): Promise<void> {
  const { database, clock, changes } = platform;
  const abandoned = await changeSchedule(database, async (transaction) => {
    // A moderator may have put a fight back meanwhile.
    const edition = (await scheduledEditions(transaction)).find((each) => each.id === id);
    if (!edition || !isHopeless(edition)) return false;
    await abandonEdition(transaction, id, clock.now());
    return true;
  });
  if (!abandoned) return;
  const advice = day ? " Build now, on the console's Card tab, makes a new card." : '';
  const message = `Every fight of ${id} failed or was pulled. ${STAYS}${advice}`;
  await raiseAlert(platform, `failed:${id}`, message);
  changes.announce('editions');
}

async function watchWaitingEditions(platform: Platform, waiting: OpenEdition[]): Promise<void> {
  for (const edition of waiting) {
    const { id, day, revealAt, revealWhenBuilt, held, firstReadyAt, stillBuilding } = edition;
    const left = revealAt - platform.clock.now();
    const allowance = revealWhenBuilt ? HOUR : 0;
    if (isHopeless(edition)) {
      await giveUpOn(platform, edition);
    } else if (held) {
      for (const kind of ABOUT_REVEAL) await resolveAlert(platform.database, `${kind}:${id}`);
    } else if (left <= -allowance && firstReadyAt === null) {
      const when = revealWhenBuilt ? 'an hour after it was asked for' : 'at its reveal';
      await raiseAlert(platform, `late:${id}`, `No fight of ${id} was ready ${when}. ${STAYS}`);
    } else if (left > 0 && left <= HOUR && day) {
      const message =
        `${firstReadyAt === null ? 'No fight' : 'Not every fight'} of ${id} is ready, with under ` +
        'an hour to its reveal. The console shows why, and can delay it.';
      if (stillBuilding) await raiseAlert(platform, `unready:${id}`, message);
      else await resolveAlert(platform.database, `unready:${id}`);
    }
  }
}

/** Does whatever the clock and the stored state call for, so a late start catches up by itself. */
export function startScheduler(platform: Platform, cards: CardMaker): Loop {
  const { database, settings } = platform;
  // Screening can take a while and cost money, so one worker does it, aside from this loop.
  const jobs = new Jobs(platform, 1);

  async function makeDueCard(agenda: StoredAgenda, alarm: Alarm): Promise<void> {
    const day = dueDay(agenda)?.day;
    if (!day) return;
    // With no provider, the arena is run on samples or imports, and a missing card is no trouble.
    if ((await usableProviders(platform)).length === 0) return;
    const obstacle = await cards.obstacle(day);
    if (obstacle) return raiseAlert(platform, 'no-card', obstacle);
    alarm.stayAwake();
    jobs.offer(`card:${day}`, async (signal) => {
      if (dueDay(await readAgenda(platform))?.day !== day) return;
      await cards.make(day, signal);
      await resolveAlert(database, 'no-card');
    });
  }

  let lastLiveId: string | undefined;
  async function watchEditions({ editions }: StoredAgenda): Promise<void> {
    await watchWaitingEditions(
      platform,
      editions.filter(({ status }) => status === 'scheduled'),
    );
    const liveId = editions.find(({ status }) => status === 'live')?.id;
    if (liveId === lastLiveId) return;
    for (const kind of ABOUT_REVEAL) await resolveAlert(database, `${kind}:${liveId}`);
    lastLiveId = liveId;
  }

  return new Loop(
    platform,
    {
      name: 'scheduler',
      everyMs: SECOND,
      topics: ['editions', 'models', 'settings'],
      sleeps: true,
    },
    async (alarm) => {
      const isOffered = settings.SECTIONS.includes('duels');
      if (isOffered) await keepSampleEditions(platform);
      const agenda = await followTimetable(platform);
      alarm.at(...turningPoints(agenda));
      for (const { revealAt } of agenda.editions) alarm.at(revealAt - HOUR, revealAt + HOUR);
      if (isOffered) await makeDueCard(agenda, alarm);
      await watchEditions(agenda);
    },
  );
}
