import { startWebhook } from '../../workers/moderation/webhook.ts';
import { accountRoutes } from '../moderation/account-routes.ts';
import { Accounts } from '../moderation/accounts.ts';
import { readDesk } from '../moderation/desk.ts';
import { streamDesk } from '../moderation/sockets.ts';
import type { Part } from './part.ts';

/** Accounts, the console's socket and the alert webhook. */
export const moderation: Part = {
  work({ platform }) {
    const url = platform.settings.ALERT_WEBHOOK_URL;
    return url ? [startWebhook(platform, url)] : [];
  },

  serve({ platform, hub, gate, identify, cards, caller: { spending }, schedule }) {
    streamDesk(platform, { hub, gate, identify }, () =>
      readDesk(platform, { cards, spending, schedule }),
    );
    return accountRoutes(platform, new Accounts(platform));
  },
};
