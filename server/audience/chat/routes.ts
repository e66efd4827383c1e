import { z } from 'zod';
import {
  BRIDGE,
  bridgeAnswerSchema,
  bridgeSchema,
  privateKeySchema,
  sourcesOrderSchema,
  stageStateSchema,
  twitchReportSchema,
} from '../../../shared/audience/chat-protocol.ts';
import { isSamePoll } from '../../../shared/audience/chat-vote.ts';
import { Refusal } from '../../../shared/platform/errors.ts';
import { validate } from '../../../shared/platform/validate.ts';
import { endTurn } from '../../platform/http/pacing.ts';
import { route, type Route } from '../../platform/http/route.ts';
import type { Loop } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { RateLimit } from '../../platform/rate-limit.ts';
import { bridgePosts } from './bridge.ts';
import { countVotes, readCounts } from './count-store.ts';
import { changeSources, isRelayed, readSources, type YouTubeLink } from './source-store.ts';
import type { Stages } from './stages.ts';
import { stageState } from './views.ts';
import { findLiveChat, YouTubeFault } from './youtube-api.ts';

const LINKS_PER_MINUTE = 20;
const WRONG_KEYS_PER_MINUTE = 300;
/** A post of fewer messages waits for its batch outside its turn, so that others can join it. */
const SMALL_POST = 50;

/** Every route but the overlay's report takes the key of a studio's private link or a show's remote. */
export function chatRoutes(platform: Platform, stages: Stages, screens: Loop): Route[] {
  const { database, clock, settings } = platform;
  const bridged = new RateLimit('chat messages', BRIDGE.messagesPerMinute);
  const links = new RateLimit('YouTube links', LINKS_PER_MINUTE);
  const wrongKeys = new RateLimit('wrong keys', WRONG_KEYS_PER_MINUTE);
  const posts = bridgePosts(platform, stages);
  const sourcesOf = async (id: string) => (await readSources(database, [id])).get(id);

  async function stateOf(key: string) {
    const stage = await stages.withKey(key);
    const counts = (await readCounts(database, [stage.id])).get(stage.id);
    return stageState(stage, await sourcesOf(stage.id), counts, clock.now());
  }

  /** The same stream, linked again, goes on from its place. */
  async function linkTo(
    videoId: string,
    givenKey: string | undefined,
    before?: YouTubeLink | null,
  ) {
    const apiKey = givenKey ?? before?.apiKey;
    if (!apiKey) throw new Refusal('invalid', 'YouTube needs your own API key too.');
    try {
      const chatId = await findLiveChat(settings.YOUTUBE_API_URL, apiKey, videoId);
      const unread = { pageToken: null, readUntil: 0, nextReadAt: 0, lastSpan: null };
      const place =
        before?.chatId === chatId ? { ...before, ...(before.fault && { nextReadAt: 0 }) } : unread;
      return { ...place, videoId, apiKey, chatId, fault: null };
    } catch (error) {
      if (!(error instanceof YouTubeFault)) throw error;
      throw new Refusal(error.kind === 'passing' ? 'provider' : 'invalid', error.message);
    }
  }

  return [
    route({
      method: 'get',
      path: '/api/v1/studio/state',
      summary: 'What a studio or a show has on air, for a button box',
      access: 'public',
      query: z.object({ key: z.string().optional().describe('Or send it as a bearer token.') }),
      answer: stageStateSchema,
      handle({ query, request }) {
        const key = query.key ?? request.get('Authorization')?.replace(/^Bearer +/i, '');
        return stateOf(validate(z.object({ key: privateKeySchema }), { key }).key);
      },
    }),
    route({
      method: 'post',
      path: '/api/v1/studio/chat',
      summary: "Count any chat's messages as votes, in a studio or a show",
      access: 'public',
      maxBodyBytes: BRIDGE.bytes,
      body: bridgeSchema,
      answer: bridgeAnswerSchema,
      async handle({ body: { key, messages }, visitor, response }) {
        wrongKeys.check(visitor);
        await bridged.spend(visitor, messages.length);
        if (messages.length < SMALL_POST) endTurn(response);
        const answer = await posts
          .add({ messages, at: clock.now() }, key)
          .catch(async (refusal: Refusal) => {
            if (refusal.code === 'not-found') await wrongKeys.spend(visitor);
            throw refusal;
          });
        if (answer.counted > 0) void screens.run();
        return answer;
      },
    }),
    route({
      method: 'post',
      path: '/api/v1/studio/chat/sources',
      summary: "Link or unlink a YouTube stream, or switch the bridge's chat off",
      access: 'public',
      body: sourcesOrderSchema,
      answer: stageStateSchema,
      async handle({ body, visitor, response }) {
        const { id } = await stages.withKey(body.key);
        const before = (await sourcesOf(id))?.youtube;
        if (body.youtube) {
          await links.spend(visitor);
          endTurn(response);
        }
        const youtube =
          body.youtube && (await linkTo(body.youtube.link, body.youtube.apiKey, before));
        const bridgedAt = body.bridge === false ? null : undefined;
        const sources = await changeSources(database, id, { youtube, bridgedAt }, clock.now());
        await (await stages.withKey(body.key)).settle?.({ relayed: isRelayed(sources) });
        void screens.run();
        return stateOf(body.key);
      },
    }),
    route({
      method: 'post',
      path: '/api/v1/studio/chat/twitch',
      summary: "Keep the Twitch votes that a studio's overlay has heard",
      access: 'public',
      maxBodyBytes: BRIDGE.bytes,
      body: twitchReportSchema,
      async handle({ body: { room, choices, ...reported }, visitor }) {
        await bridged.spend(visitor, choices.length);
        const stage = (await stages.inRooms([room])).get(room);
        const poll = stage?.pollOf?.(reported.fightId);
        if (!stage || !poll || !isSamePoll(poll, reported)) {
          throw new Refusal('conflict', 'No Twitch vote on that fight is being counted.');
        }
        const messages = choices.map(([user, text]) => ({ platform: 'twitch', user, text }));
        await countVotes(database, stage, poll, [messages], clock.now());
        void screens.run();
        return {};
      },
    }),
  ];
}
