import type { Socket } from 'socket.io';
import { roomIdSchema, STUDIO_NAMESPACE, type RoomState } from '../../shared/protocol/studio.ts';
import { SECOND } from '../../shared/time.ts';
import type { Hub } from '../hub/hub.ts';
import { Loop } from '../platform/loop.ts';
import type { Platform } from '../platform/platform.ts';
import type { StudioService } from './service.ts';

export type TellRoom = (roomId: string, state: RoomState) => void;

interface Watcher {
  roomId: string;
  lastSent?: string;
}

/** Sockets here only listen. Returns the function that tells a room, on every hub, of a change. */
export function serveRooms(platform: Platform, hub: Hub, studio: StudioService): TellRoom {
  const namespace = hub.namespace(STUDIO_NAMESPACE);
  const watchers = new Map<Socket, Watcher>();

  // Greets newcomers, keeps a shown split fresh, and delivers whatever Redis lost.
  const catchUp = new Loop(
    platform,
    { name: 'studio', everyMs: 2 * SECOND, restMs: 100 },
    async () => {
      const known = [...watchers];
      if (known.length === 0) return;
      const states = await studio.states([...new Set(known.map(([, { roomId }]) => roomId))]);
      for (const [socket, watcher] of known) {
        const state = states.get(watcher.roomId);
        const text = JSON.stringify(state);
        if (text === watcher.lastSent) continue;
        if (watcher.lastSent === undefined && state?.version) await studio.keep(watcher.roomId);
        watcher.lastSent = text;
        socket.emit('room', state);
      }
    },
  );

  namespace.on('connection', (socket) => {
    // Without a listener, a client that sends an event named "error" would end the process.
    socket.on('error', () => undefined);
    const { data: roomId } = roomIdSchema.safeParse(socket.handshake.auth.room);
    if (!roomId) return void socket.disconnect(true);
    void socket.join(roomId);
    watchers.set(socket, { roomId });
    socket.on('disconnect', () => watchers.delete(socket));
    void catchUp.run();
  });

  return (roomId, state) => void namespace.to(roomId).emit('room', state);
}
