/** A page's socket, opened before its script came, with the events that it has had so far. */
export interface EarlySocket {
  socket: WebSocket;
  heard: Event[];
}

/**
 * Written into a crowd's pages, so that a socket's round trips pass while the page's script
 * downloads, and the voxels' script follows it at once. A widget's socket waits until it is scrolled
 * to. The script sets `earlySocket` to false once it has connected, with or without this socket.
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
  // Asked for once the stylesheet is in, the renderer follows the script and does not slow it.
  const fetchRenderer = () => document.head.append(document.getElementById('renderer').content);
  document.addEventListener('load', fetchRenderer, { capture: true, once: true });
  if (top === self) open();
  else new IntersectionObserver((seen) => seen.at(-1).isIntersecting && open()).observe(document.documentElement);
}`;
