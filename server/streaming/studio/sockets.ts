import { isDeepStrictEqual } from 'node:util';
import { SECOND } from '../../../shared/platform/time.ts';
import {
  studioIdSchema,
  STUDIO_NAMESPACE,
  type StudioState,
} from '../../../shared/streaming/studio/protocol.ts';
import { Rooms } from '../../audience/rooms.ts';
import type { Connection } from '../../platform/hub/connection.ts';
import type { Hub } from '../../platform/hub/hub.ts';
import { Loop } from '../../platform/loop.ts';
import type { Platform } from '../../platform/platform.ts';
import type { StudioService } from './service.ts';

export type TellStudio = (studioId: string, state: StudioState) => void;

function isNews(state: StudioState, sent: StudioState | undefined): boolean {
  if (!sent || state.version > sent.version) return true;
  return state.version === sent.version && !isDeepStrictEqual(state.result, sent.result);
}

/** Keeps overlays and studio pages current. Returns the function that tells them, on every hub. */
export function serveStudios(platform: Platform, hub: Hub, studios: StudioService): TellStudio {
  const namespace = hub.namespace(STUDIO_NAMESPACE);
  const rooms = new Rooms(platform.log, { namespace: STUDIO_NAMESPACE });
  const lastSent = new WeakMap<Connection, StudioState>();

  // Every state goes out through here, so a socket is sent each one once, and in order.
  const tellHere: TellStudio = (studioId, state) =>
    void rooms.byId.get(studioId)?.sendEach('room', (member) => {
      if (!isNews(state, lastSent.get(member))) return undefined;
      lastSent.set(member, state);
      return state;
    });

  // This loop greets newcomers, keeps a shown split fresh, and delivers whatever Redis lost.
  const options = { name: 'studio', everyMs: 2 * SECOND, restMs: 100, sleeps: true };
  const catchUp = new Loop(platform, options, async (alarm) => {
    if (rooms.byId.size === 0) return;
    for (const [studioId, state] of await studios.states([...rooms.byId.keys()])) {
      const members = [...(rooms.byId.get(studioId)?.members ?? [])];
      const hasNewcomer = members.some((member) => !lastSent.has(member));
      if (hasNewcomer && state.version > 0) await studios.keep(studioId);
      // A shown split moves with every pick.
      if (state.result) alarm.stayAwake();
      tellHere(studioId, state);
    }
  });

  hub.onConnectTo(namespace, (connection) => {
    const { data: studioId } = studioIdSchema.safeParse(connection.socket.handshake.auth.room);
    if (!studioId) return void connection.socket.disconnect(true);
    rooms.move(connection, studioId);
    void catchUp.run();
  });

  // The Redis adapter carries a command's outcome to the other hubs.
  namespace.on('directed', tellHere);
  return (studioId, state) => {
    tellHere(studioId, state);
    if (platform.redis) namespace.serverSideEmit('directed', studioId, state);
  };
}
