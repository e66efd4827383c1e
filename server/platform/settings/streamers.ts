import { z } from 'zod';

export const streamersSettings = {
  TWITCH_CHAT_URL: z
    .url({ protocol: /^wss?$/, error: 'must be a URL that starts with ws:// or wss://' })
    .default('wss://irc-ws.chat.twitch.tv'),
};
