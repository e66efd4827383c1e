// What the moderators' channel hears. It repeats no prompt and names no card's models.
import { mayGoLive } from '../../../shared/duels/editions/schedule.ts';
import { counted } from '../../../shared/platform/text.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { scheduledEditions } from '../../duels/editions/edition-store.ts';
import { isNewsworthy, standingFights } from '../../duels/sharing/results.ts';
import type { Alarm } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { markSent, oldestUnsentAlert } from '../alert-store.ts';
import { isUntold, NEWS_FOR_MS, recordNews, wasTold, type Channel, type News } from './news.ts';
import { troubleKey } from './troubles.ts';

/** Anyone can have a prompt held, so nobody may decide by it how often the moderators' phones ring. */
const BETWEEN_HELD_NOTICES_MS = 30 * MINUTE;
/** What is ready by then is worth a look, though other fights are still building. */
const LAST_CALL_MS = 30 * MINUTE;

async function alert({ database, clock }: Platform, setAt: number): Promise<News | undefined> {
  const since = Math.max(setAt, clock.now() - NEWS_FOR_MS);
  const unsent = await oldestUnsentAlert(database, since, troubleKey('alerts'));
  return (
    unsent && {
      message: { headline: 'Alert', lines: [unsent.message], path: '/console' },
      record: () => markSent(database, unsent.key, clock.now()).then(() => true),
    }
  );
}

async function readyCard(
  platform: Platform,
  setAt: number,
  alarm?: Alarm,
): Promise<News | undefined> {
  const { database, clock } = platform;
  for (const edition of await scheduledEditions(database)) {
    const { id, held, revealAt, firstReadyAt, stillBuilding } = edition;
    const [key, now] = [`review:${id}`, clock.now()];
    if (!isNewsworthy(edition) || firstReadyAt === null || firstReadyAt < setAt) continue;
    alarm?.at(revealAt - LAST_CALL_MS);
    if (stillBuilding && (held || revealAt - now > LAST_CALL_MS)) continue;
    if (mayGoLive(edition, now) || (await wasTold(database, key))) continue;
    const ready = counted((await standingFights(database, [id])).length, 'fight');
    const lines = [
      `It has ${ready}${stillBuilding ? ', and more are being built' : ''}.`,
      held ? 'It is held until someone reveals it.' : 'It is revealed at the time above.',
    ];
    const moment = held ? undefined : revealAt;
    return {
      message: { headline: 'A card is ready to review', moment, lines, path: '/console#card' },
      record: () => recordNews(platform, [key]),
    };
  }
  return undefined;
}

async function heldPrompts(platform: Platform, setAt: number): Promise<News | undefined> {
  const { database, clock } = platform;
  if (await wasTold(database, 'held:', clock.now() - BETWEEN_HELD_NOTICES_MS)) return undefined;
  const held = database.selectFrom('prompts').select('id').where('status', '=', 'held');
  const fresh = held.where('createdAt', '>=', new Date(setAt));
  const keys = (await fresh.where(isUntold('held')).execute()).map(({ id }) => `held:${id}`);
  if (keys.length === 0) return undefined;
  const headline = `${counted(keys.length, 'new prompt')} ${keys.length === 1 ? 'is' : 'are'} held`;
  const lines = ['Nobody sees a held prompt until a moderator approves it.'];
  return {
    message: { headline, lines, path: '/console#prompts' },
    record: () => recordNews(platform, keys),
  };
}

export const moderatorsChannel = (platform: Platform): Channel => ({
  webhook: 'alerts',
  next: async (setAt, alarm) =>
    (await alert(platform, setAt)) ??
    (await readyCard(platform, setAt, alarm)) ??
    heldPrompts(platform, setAt),
});
