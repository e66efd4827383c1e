import { isDeepStrictEqual } from 'node:util';
import { CHAT_NAMESPACE, type ChatState } from '../../../shared/audience/chat-protocol.ts';
import { SECOND } from '../../../shared/platform/time.ts';
import { idSchema } from '../../../shared/platform/validate.ts';
import type { Connection } from '../../platform/hub/connection.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { keptReading } from '../../platform/kept-reading.ts';
import { Loop } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import { Rooms } from '../rooms.ts';
import { readCounts } from './count-store.ts';
import { isRelayed, readSources, type Sources } from './source-store.ts';
import type { Stage, Stages } from './stages.ts';
import { chatState } from './views.ts';
import { readYouTube } from './youtube-reading.ts';

/**
 * Keeps screens' counts current, so a busy chat costs a screen no more than a quiet one. YouTube is
 * read only for a stage that has a screen: a studio's card runs on by itself when nobody streams.
 */
export function serveChat(platform: Platform, hub: Hub, stages: Stages): Loop {
  const { database, log, lifetime } = platform;
  const rooms = new Rooms(log, { namespace: CHAT_NAMESPACE, latestOnly: ['chat'] });
  const lastSent = new WeakMap<Connection, ChatState>();
  const readChats = keptReading(platform, async (ids) => ({
    allSources: await readSources(database, ids),
    counts: await readCounts(database, ids),
  }));

  /** Not awaited, so that a slow YouTube holds up no screen. */
  function read(stage: Stage, sources: Sources): void {
    readYouTube(platform, stage, sources).then(
      (wasRead) => wasRead && void loop.run(),
      (error: unknown) => lifetime.signal.aborted || log.error({ error }, 'A chat was not read.'),
    );
  }

  const loop = new Loop(platform, { name: 'chat', everyMs: SECOND, restMs: 250 }, async () => {
    if (rooms.byId.size === 0) return;
    const staged = await stages.inRooms([...rooms.byId.keys()]);
    const ids = [...new Set([...staged.values()].map(({ id }) => id))];
    if (ids.length === 0) return;
    const { allSources, counts } = await readChats(ids);
    for (const [roomId, stage] of staged) {
      const sources = allSources.get(stage.id);
      await stage.settle?.({ relayed: isRelayed(sources) });
      if (sources) read(stage, sources);
      const state = chatState(stage, sources, counts.get(stage.id));
      void rooms.byId.get(roomId)?.sendEach('chat', (member) => {
        if (isDeepStrictEqual(state, lastSent.get(member))) return undefined;
        lastSent.set(member, state);
        return state;
      });
    }
  });

  hub.onConnectTo(hub.namespace(CHAT_NAMESPACE), (connection) => {
    const { data: roomId } = idSchema.safeParse(connection.socket.handshake.auth.room);
    if (!roomId) return void connection.socket.disconnect(true);
    rooms.move(connection, roomId);
    void loop.run();
  });
  return loop;
}
