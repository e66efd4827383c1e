import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { Server, type Socket } from 'socket.io';
import { WebSocket } from 'ws';
import { Refusal } from '../../../shared/platform/errors.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { Frame } from './frame.ts';
import { heldBytes, takeEvents, tcpUnder, type EventPacket } from './internals.ts';

/** One request and its answer, by the ways that a pick takes. */
async function exchange(server: Server, client: WebSocket, signal: AbortSignal): Promise<void> {
  const hear = async () => String((await once(client, 'message', { signal }))[0]);
  const connected = new Promise<Socket>((resolve) => server.once('connection', resolve));
  await hear();
  client.send('40');
  await hear();
  const socket = await connected;

  client.send('427["check"]');
  const packet = await new Promise<EventPacket | undefined>((resolve) => {
    takeEvents(socket, resolve);
    socket.on('check', () => resolve(undefined));
    signal.onabort = () => resolve(undefined);
  });
  if (packet?.id !== 7 || packet.data[0] !== 'check') throw new Error('no request arrives');

  const tcp = tcpUnder(socket.conn);
  if (!tcp || heldBytes(socket.conn) !== 0) throw new Error('no socket lies under a WebSocket');
  tcp.write(Buffer.concat(Frame.acknowledging(7, {}).chunks));
  if ((await hear()) !== '437[{}]') throw new Error('no answer arrives');
}

/**
 * An install may hold other versions of the libraries than those that were tested. If a part that
 * `internals.ts` uses has moved, the hub would seem well and answer no pick.
 */
export async function checkInternals(): Promise<void> {
  const http = createServer().listen(0, '127.0.0.1');
  await once(http, 'listening');
  const server = new Server(http, { serveClient: false });
  const { port } = http.address() as AddressInfo;
  const client = new WebSocket(`ws://127.0.0.1:${port}/socket.io/?EIO=4&transport=websocket`, {
    allowSynchronousEvents: false,
  });
  client.on('error', () => undefined);
  try {
    await exchange(server, client, AbortSignal.timeout(MINUTE));
  } catch (error) {
    throw new Refusal(
      'unavailable',
      `The hub cannot work with the socket.io, engine.io and ws that are installed: ` +
        `${(error as Error).message}. Install the versions in Blindpick's package.json.`,
    );
  } finally {
    client.terminate();
    await server.close();
  }
}
