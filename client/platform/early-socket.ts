import { WebSocket as WebSocketTransport, XHR } from 'socket.io-client';
import type { EarlySocket } from '../../shared/platform/early-socket.ts';

declare global {
  interface Window {
    earlySocket?: EarlySocket | false;
  }
}

/** The transports that carry on with the socket that the page's HTML opened, if it opened one. */
export function earlyTransports() {
  let early = window.earlySocket;
  window.earlySocket = false;
  if (!early) return undefined;

  class EarlyTransport extends WebSocketTransport {
    override createSocket(...input: Parameters<WebSocketTransport['createSocket']>): unknown {
      if (!early || early.socket.readyState > WebSocket.OPEN) return super.createSocket(...input);
      const { socket, heard } = early;
      early = false;
      // The transport sets its own handlers next, and they hear again what has happened so far.
      queueMicrotask(() => {
        for (const event of heard)
          if (event instanceof MessageEvent) socket.onmessage?.(event);
          else socket.onopen?.(event);
      });
      return socket;
    }
  }
  return [EarlyTransport, XHR];
}
