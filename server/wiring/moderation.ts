import { startWebhook } from '../../workers/moderation/webhook.ts';
import { accountRoutes } from '../moderation/account-routes.ts';
import { Accounts } from '../moderation/accounts.ts';
import type { Part } from './part.ts';

/** Accounts, the console's socket and the alert webhook. */
export const moderation: Part = {
  work({ platform }) {
    const url = platform.settings.ALERT_WEBHOOK_URL;
    return url ? [startWebhook(platform, url)] : [];
  },

  serve({ platform }) {
    return accountRoutes(platform, new Accounts(platform));
  },
};
