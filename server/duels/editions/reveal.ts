import type { Schedule } from '../../../shared/duels/editions/protocol.ts';
import { turningPoints, whatIsNext } from '../../../shared/duels/editions/outlook.ts';
import { mayGoLive, TOO_CLOSE_MS } from '../../../shared/duels/editions/schedule.ts';
import { DAY } from '../../../shared/platform/time.ts';
import { raiseAlert } from '../../platform/alerts.ts';
import { Feed } from '../../platform/feed.ts';
import type { Alarm, LoopOptions } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { readAgenda, type OpenEdition, type StoredAgenda } from '../agenda-store.ts';
import { changeAgenda, replaceLiveEdition, retime } from './edition-store.ts';
import { resealedSince } from './caption-store.ts';
import { readyFights, type ReadyFight } from './fight-store.ts';
import { pulledFights } from './pull-store.ts';
import { blindView, liveView } from './views.ts';

/** Any hub may run this at any time: whoever gets the lock second finds nothing left to do. */
async function goLive(platform: Platform): Promise<void> {
  const putAside = await changeAgenda(platform, async (transaction, { editions, now }) => {
    const held: string[] = [];
    let last: OpenEdition | undefined;
    for (const edition of editions.filter((each) => isDue(each, now))) {
      // An import or a new timetable can give a day's card the time of another edition.
      const isCard = edition.day ?? last?.day;
      if (last && isCard && edition.revealAt - last.revealAt < TOO_CLOSE_MS) {
        await retime(transaction, edition.id, { held: true });
        held.push(edition.id);
      } else {
        await replaceLiveEdition(transaction, edition.id, now);
        last = edition;
      }
    }
    return held;
  });
  for (const id of putAside) {
    const message = `${id} had the same time as another edition, so it is held on the Card tab.`;
    await raiseAlert(platform, `clash:${id}`, message);
  }
}

const isDue = (edition: OpenEdition, now: number) =>
  edition.status === 'scheduled' && mayGoLive(edition, now);

function describe(agenda: StoredAgenda, fights: ReadyFight[]): Omit<Schedule, 'pulled'> {
  const fightsOf = ({ id }: OpenEdition) => fights.filter(({ editionId }) => editionId === id);
  const live = agenda.editions.find(({ status }) => status === 'live');
  const { reveal, late } = whatIsNext(agenda);
  const { edition: next, at, held } = reveal;
  return {
    edition: live ? liveView(live, fightsOf(live)) : null,
    next: {
      id: next?.id ?? null,
      sample: next?.origin === 'sample',
      revealAt: new Date(at).toISOString(),
      ...(held && { held }),
      ...(!next && !agenda.hasModels && { unplanned: true }),
      fights: next ? fightsOf(next).map(blindView) : [],
    },
    late,
  };
}

async function currentSchedule(platform: Platform, alarm: Alarm): Promise<Schedule> {
  const { database } = platform;
  let agenda = await readAgenda(platform);
  const { now } = agenda;
  if (agenda.editions.some((each) => isDue(each, now))) {
    await goLive(platform);
    agenda = await readAgenda(platform);
  }
  alarm.at(...turningPoints(agenda));
  const ids = agenda.editions.flatMap(({ id, closedAt }) => (closedAt ? [] : id));
  const fights = await readyFights(database, 'fights.editionId', ids);
  // An archived fight may be open on someone's screen when it is pulled.
  const pulled = await pulledFights(database, ids, now - DAY);
  const resealed = await resealedSince(database, now - DAY);
  return {
    ...describe(agenda, fights),
    pulled,
    ...(resealed.length > 0 && { resealed }),
  };
}

/** What is live and what is next. Each hub reveals on its own timer, with no need of Redis. */
export async function openScheduleFeed(platform: Platform): Promise<Feed<Schedule>> {
  const options: LoopOptions = { name: 'schedule', everyMs: 500, topics: ['editions', 'settings'] };
  const feed = await Feed.open(platform, options, (alarm) => currentSchedule(platform, alarm));

  let timer = new AbortController();
  const wakeAtReveal = ({ next }: Schedule) => {
    timer.abort();
    timer = new AbortController();
    platform.clock.until(Date.parse(next.revealAt), timer.signal).then(
      () => feed.refresh(),
      () => undefined,
    );
  };
  wakeAtReveal(feed.value);
  feed.onChange(wakeAtReveal);
  // Other loops go by this value, and may have gone back to sleep before it was loaded.
  feed.onChange(() => platform.changes.announceHere('anything'));
  platform.lifetime.onEnd(() => timer.abort());
  return feed;
}
