// What the public channel hears. It is worked out afresh before each send, so none of it is stale.
import { mayGoLive } from '../../../shared/duels/editions/schedule.ts';
import { previewPath } from '../../../shared/duels/sharing/preview.ts';
import { counted } from '../../../shared/platform/text.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import type { OpenEdition } from '../../duels/agenda-store.ts';
import { scheduledEditions } from '../../duels/editions/edition-store.ts';
import { Painter } from '../../duels/sharing/painter.ts';
import {
  isNewsworthy,
  outcomeOf,
  resultsCardPath,
  resultsOf,
  standingFights,
} from '../../duels/sharing/results.ts';
import type { OutputFiles } from '../../outputs/files.ts';
import type { Database } from '../../platform/database/database.ts';
import type { Alarm } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import type { Message } from './formats.ts';
import { isUntold, NEWS_FOR_MS, recordNews, unrecordNews, wasTold } from './news.ts';
import type { Channel, News } from './news.ts';

const NOTICE_MS = 15 * MINUTE;
/** An operator who presses "5 minutes later" three times makes one correction. */
const BETWEEN_CORRECTIONS_MS = MINUTE;
const OVERDUE_AFTER_MS = 2 * MINUTE;

/** The last word on when an edition starts. It gave no time if the edition was put off. */
interface LastWord {
  toldAt: number;
  revealAt: number | undefined;
  /** How many messages have been about its time. */
  count: number;
}

const aboutNextDuel = (news: string, line: string, moment?: number): Message => ({
  headline: `The next duel ${news}`,
  moment,
  lines: [line],
  path: '/',
});

const CALLED_OFF = aboutNextDuel('is called off', 'It will not be revealed.');
const PUT_OFF = aboutNextDuel('is put off', 'You will hear when it starts.');
const INVITATION = 'Two AI models, one prompt, no names until you pick.';

/** What to say of a waiting edition's time, if anything. */
function timingOf(
  edition: OpenEdition,
  last: LastWord | undefined,
  now: number,
): Message | undefined {
  const { revealAt, held, firstReadyAt } = edition;
  if (last && now < last.toldAt + BETWEEN_CORRECTIONS_MS) return undefined;
  const promised = last?.revealAt;
  const left = revealAt - now;
  if (held || firstReadyAt === null || left < -OVERDUE_AFTER_MS)
    return promised && !mayGoLive(edition, now) ? PUT_OFF : undefined;
  // "Vote now" is about to say it better.
  if (left < MINUTE) return undefined;

  const hasMoved = promised !== undefined && promised !== revealAt;
  if (left > NOTICE_MS)
    return hasMoved ? aboutNextDuel('has moved', INVITATION, revealAt) : undefined;
  const heardLately = last && promised === revealAt && last.toldAt > revealAt - 2 * NOTICE_MS;
  if (heardLately) return undefined;
  const start = `starts in ${counted(Math.round(left / MINUTE), 'minute')}`;
  return aboutNextDuel(hasMoved ? `has moved, and ${start}` : start, INVITATION, revealAt);
}

async function lastWordOn(database: Database, editionId: string): Promise<LastWord | undefined> {
  const told = await database
    .selectFrom('toldNews')
    .selectAll()
    .where('key', '^@', `time:${editionId}:`)
    .orderBy('toldAt', 'desc')
    .execute();
  const [last] = told;
  const count = told.length;
  return last && { toldAt: last.toldAt.getTime(), revealAt: last.revealAt?.getTime(), count };
}

export function publicChannel(platform: Platform, files: OutputFiles): Channel {
  const { database, clock, settings } = platform;
  const painter = new Painter(platform, files);

  const once = (key: string, message: Message, draw?: News['draw']): News => ({
    message,
    draw,
    record: () => recordNews(platform, [key], message.moment),
    unrecord: () => unrecordNews(database, key),
  });

  /** The editions that reached this status since then. */
  const editionsSince = (status: 'live' | 'closed' | 'abandoned', since: number) =>
    database
      .selectFrom('editions')
      .select(['id', 'origin', 'day'])
      .where('status', '=', status)
      .where(status === 'live' ? 'liveAt' : 'closedAt', '>=', new Date(since));

  async function winners(since: number): Promise<News | undefined> {
    const untold = await editionsSince('closed', since).where(isUntold('results')).execute();
    const ids = untold.map(({ id }) => id);
    const [results] = await resultsOf(platform, ids);
    if (!results) return undefined;
    const message = {
      headline: `Results of ${results.day}`,
      lines: results.fights.flatMap((fight) => [
        `${fight.number}. ${fight.prompt}`,
        `→ ${outcomeOf(fight)}`,
      ]),
      path: '/archive',
      picture: { path: resultsCardPath(results.id), description: 'The results, with their shares' },
    };
    return once(`results:${results.id}`, message, () => painter.results(results));
  }

  async function voteNow(since: number): Promise<News | undefined> {
    const live = await editionsSince('live', since).where(isUntold('vote')).executeTakeFirst();
    if (!live || !isNewsworthy(live)) return undefined;
    const fights = await standingFights(database, [live.id]);
    const [first] = fights;
    if (!first) return undefined;
    const message = {
      headline: 'Vote now: which AI model did it better?',
      lines: fights.map(({ number, prompt }) => `${number}. ${prompt}`),
      path: '/',
      picture: { path: previewPath(first.id), description: `Both builds of fight ${first.number}` },
    };
    return once(`vote:${live.id}`, message, () => painter.fight(first.id));
  }

  /** Only a channel that was told of an edition hears that it is off. */
  async function cancellation(since: number, setAt: number): Promise<News | undefined> {
    for (const { id } of await editionsSince('abandoned', since).where(isUntold('off')).execute()) {
      if (await wasTold(database, `time:${id}:`, setAt)) return once(`off:${id}`, CALLED_OFF);
    }
    return undefined;
  }

  async function timing(setAt: number, alarm?: Alarm): Promise<News | undefined> {
    for (const edition of (await scheduledEditions(database)).filter(isNewsworthy)) {
      const stored = await lastWordOn(database, edition.id);
      const last = stored && stored.toldAt >= setAt ? stored : undefined;
      alarm?.at(edition.revealAt - NOTICE_MS, edition.revealAt + OVERDUE_AFTER_MS + 1);
      if (last) alarm?.at(last.toldAt + BETWEEN_CORRECTIONS_MS);
      const message = timingOf(edition, last, clock.now());
      if (message) return once(`time:${edition.id}:${stored?.count ?? 0}`, message);
    }
    return undefined;
  }

  return {
    webhook: 'announcements',
    async next(setAt, alarm) {
      if (!settings.SECTIONS.includes('duels')) return undefined;
      const since = Math.max(setAt, clock.now() - NEWS_FOR_MS);
      // The winners go first, so that the call to vote is the last thing in the channel. They are
      // read second, or a reveal between the two reads would send the call ahead of them.
      const call = await voteNow(since);
      return (
        (await winners(since)) ?? call ?? (await cancellation(since, setAt)) ?? timing(setAt, alarm)
      );
    },
  };
}
