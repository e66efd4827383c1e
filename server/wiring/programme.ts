import type { Section } from '../../shared/platform/brand.ts';
import { SECOND } from '../../shared/platform/time.ts';
import type { Programme } from '../../shared/site/programme.ts';
import { listLeagues } from '../league/store/leagues.ts';
import { Feed } from '../platform/feed.ts';
import type { Alarm, LoopOptions } from '../platform/loop.ts';
import { isBundledSample } from '../seasons/sample/cast.ts';
import { openedSeasons } from '../seasons/season-store.ts';
import { hasListedResults, runningShows } from '../shows/store.ts';
import type { HubServices, Part } from './part.ts';

const LOOKING: LoopOptions = {
  name: 'programme',
  everyMs: 5 * SECOND,
  topics: ['seasons', 'league-shown', 'shows'],
  restMs: SECOND / 2,
};

async function readProgramme(
  { platform, schedule }: HubServices,
  alarm: Alarm,
): Promise<Programme> {
  const { database, clock, settings } = platform;
  const offered = settings.SECTIONS;
  const shows = offered.includes('shows') ? await runningShows(database, clock.now()) : [];
  alarm.at(...shows.map(({ runsUntil }) => runsUntil.getTime()));
  const [seasons, leagues] = [await openedSeasons(database), await listLeagues(database)];
  const hasOwn: Record<Section, boolean> = {
    duels: schedule.value.edition?.sample === false,
    seasons: seasons.some((season) => !isBundledSample(season)),
    league: leagues.some(({ sample }) => !sample),
    shows: shows.length > 0 || (await hasListedResults(database)),
  };
  // The samples show what a new install can do. Beside anything real, they are only clutter.
  const isFresh = settings.SAMPLES && !offered.some((section) => hasOwn[section]);
  const hasSample: Partial<Record<Section, boolean>> = {
    seasons: seasons.length > 0,
    league: leagues.length > 0,
  };
  const home = offered.includes('duels') ? 'duels' : offered[0];
  const sections = offered.filter(
    (section) => section === home || hasOwn[section] || (isFresh && hasSample[section]),
  );
  return { sections, shows: shows.map(({ title, code }) => ({ title, code })) };
}

/** Tells the site's pages what is on. It rides in the snapshot, so it costs a viewer no request. */
export const programme: Part = {
  async serve(services) {
    const { platform, hub, viewers, schedule } = services;
    const feed = await Feed.open(platform, LOOKING, (alarm) => readProgramme(services, alarm));
    schedule.onChange(() => void feed.refresh());
    hub.inGreeting.programme = feed.value;
    feed.onChange((latest) => {
      hub.inGreeting.programme = latest;
      viewers.send('programme', latest);
    });
    return [];
  },
};
