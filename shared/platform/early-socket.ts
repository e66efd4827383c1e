/** A page's socket, opened before its script came, with the events that it has had so far. */
export interface EarlySocket {
  socket: WebSocket;
  heard: Event[];
}

/**
 * Written into a crowd's pages, so that a socket's round trips pass while the page's script
 * downloads. A widget waits until it is scrolled to. The script sets `earlySocket` to false once it
 * has connected, with or without this socket.
 */
export const EARLY_SOCKET_SCRIPT = `{
  const open = () => {
    if (window.earlySocket !== undefined) return;
    const socket = new WebSocket(
      location.origin.replace('http', 'ws') + '/socket.io/?EIO=4&transport=websocket',
    );
    const heard = [];
    socket.onopen = socket.onmessage = (event) => heard.push(event);
    window.earlySocket = { socket, heard };
    // The first look at storage waits for the disk, which costs nothing now.
    try { localStorage.length; } catch {}
  };
  if (top === self) open();
  else new IntersectionObserver((seen) => seen.at(-1).isIntersecting && open()).observe(document.documentElement);
}`;
