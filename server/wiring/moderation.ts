import { startMeasuringEffects } from '../../workers/moderation/signals/effects.ts';
import { startWatching } from '../../workers/moderation/signals/watcher.ts';
import { startWebhook } from '../../workers/moderation/webhook.ts';
import { accountRoutes } from '../moderation/account-routes.ts';
import { Accounts } from '../moderation/accounts.ts';
import { alertRoutes } from '../moderation/alert-routes.ts';
import { readDesk } from '../moderation/desk.ts';
import { signalRoutes } from '../moderation/signals/routes.ts';
import { streamDesk } from '../moderation/sockets.ts';
import { looksPublic } from '../operations/exposure.ts';
import type { Part } from './part.ts';

/** Accounts, the console's socket, signals of stuffing, and alerts. */
export const moderation: Part = {
  work({ platform }) {
    const url = platform.settings.ALERT_WEBHOOK_URL;
    return [
      startWatching(platform),
      startMeasuringEffects(platform),
      ...(url ? [startWebhook(platform, url)] : []),
    ];
  },

  serve({ platform, hub, gate, identify, cards, caller: { spending }, schedule }) {
    const isPublic = platform.settings.PUBLIC_URL !== undefined && looksPublic(platform.settings);
    streamDesk(platform, { hub, gate, identify }, () =>
      readDesk(platform, { cards, spending, schedule, isPublic }),
    );
    return [
      ...accountRoutes(platform, new Accounts(platform)),
      ...signalRoutes(platform),
      ...alertRoutes(platform),
    ];
  },
};
