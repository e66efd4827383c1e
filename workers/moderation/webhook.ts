import { isDeepStrictEqual } from 'node:util';
import {
  forgetWebhook,
  webhookSetAt,
  type Channel,
  type News,
} from '../../server/moderation/webhooks/news.ts';
import { addressOf, formatOf, send } from '../../server/moderation/webhooks/sending.ts';
import {
  endTroubles,
  noteDelivery,
  noteMissingLink,
} from '../../server/moderation/webhooks/troubles.ts';
import { Jobs } from '../../server/platform/jobs.ts';
import { Loop, type LoopOptions, type Alarm } from '../../server/platform/loop.ts';
import type { Platform } from '../../server/platform/platform.ts';
import { SECOND } from '../../shared/platform/time.ts';

/** Slack takes one message a second. */
const PAUSE_MS = SECOND;
const RETRY_MS = 30 * SECOND;

/** Tells a channel its news. One worker at a time does so, and holds the lease through any wait. */
export function startWebhook(platform: Platform, channel: Channel): Loop {
  const { database, clock, settings, log } = platform;
  const { webhook } = channel;
  const name = `${webhook} webhook`;
  const jobs = new Jobs(platform, 1);

  async function nextNews(alarm?: Alarm): Promise<News | undefined> {
    const setAt = await webhookSetAt(platform, webhook);
    return setAt === undefined ? undefined : channel.next(setAt, alarm);
  }

  let lastSeen: unknown;
  async function followSettings(): Promise<void> {
    const address = addressOf(settings, webhook);
    const seen = [address, settings.PUBLIC_URL];
    if (isDeepStrictEqual(seen, lastSeen)) return;
    if (!address) await forgetWebhook(database, webhook);
    if (!address || lastSeen) await endTroubles(platform, webhook);
    await noteMissingLink(platform);
    lastSeen = seen;
  }

  /** Returns how long to wait before the next message. */
  async function tell(news: News): Promise<number> {
    const { message } = news;
    const address = addressOf(settings, webhook);
    if (!address) return 0;
    let png: Buffer | undefined;
    if (news.draw && formatOf(settings, webhook, address) === 'discord') {
      png = await news.draw().catch((error: unknown) => {
        log.error({ error }, 'The picture for an announcement could not be drawn.');
        return undefined;
      });
      // A fight may have been pulled while it was being drawn.
      if (!isDeepStrictEqual(message, (await nextNews())?.message)) return 0;
    }
    if (platform.lifetime.signal.aborted || (news.unrecord && !(await news.record()))) return 0;
    const delivery = await send(settings, { webhook, address, message, png });
    const { outcome, retryAfterMs = RETRY_MS } = delivery;
    const isOver =
      outcome === 'sent' || outcome === 'refused' || (outcome === 'lost' && !!news.unrecord);
    if (!isOver) await news.unrecord?.();
    else if (!news.unrecord) await news.record();
    await noteDelivery(platform, webhook, delivery);
    return isOver ? PAUSE_MS : Math.max(PAUSE_MS, retryAfterMs);
  }

  async function tellAll(signal: AbortSignal): Promise<void> {
    for (let news; !signal.aborted && (news = await nextNews());) {
      const waitMs = await tell(news);
      // A worker that is stopped in a wait gives up its lease, so that its successor starts at once.
      await clock.until(clock.now() + waitMs, signal).catch(() => undefined);
    }
  }

  const options: LoopOptions = {
    name,
    everyMs: 2 * SECOND,
    topics: ['alerts', 'editions', 'settings'],
    sleeps: true,
    wakesOn: ['prompts'],
  };
  return new Loop(platform, options, async (alarm) => {
    const news = await nextNews(alarm);
    await followSettings();
    if (!news) return;
    alarm.stayAwake();
    jobs.offer(name, tellAll);
  });
}
