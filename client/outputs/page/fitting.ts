// Enlarging a page leaves it a narrower window, and nobody can scroll a big screen sideways. So a
// page says how much room it must have, and is enlarged no further than that allows.
import { isRecord } from '../../../shared/platform/json.ts';

/** Runs in the page, as text. */
export function askForRoom(): void {
  const MARGIN = 16;
  const site = parent.parent;
  document.currentScript?.remove();
  function measure(): void {
    const room = { width: 0, height: 0 };
    const scrolls = [document.documentElement, document.body].every(
      (root) => !/hidden|clip/.test(getComputedStyle(root).overflowY),
    );
    for (const element of document.querySelectorAll('canvas, body > *, body > * > *')) {
      const { offsetWidth = 0, offsetHeight = 0, localName } = element as HTMLElement;
      const isCanvas = localName === 'canvas';
      // Decorations are often placed so as to run off the window's edge.
      if (!isCanvas && /absolute|fixed/.test(getComputedStyle(element).position)) continue;
      if (offsetWidth > innerWidth) room.width = Math.max(room.width, offsetWidth + MARGIN);
      // A game must be seen whole, while a long page is scrolled through.
      if ((isCanvas || !scrolls) && offsetHeight > innerHeight)
        room.height = Math.max(room.height, offsetHeight + MARGIN);
    }
    if (room.width + room.height > 0) site.postMessage({ room }, '*');
  }
  // Some pages make their canvas only after they have loaded.
  addEventListener('load', () => [0, 1000].forEach((ms) => setTimeout(measure, ms)));
}

/** What the page inside this frame asks for in a message, if anything. */
export function roomIn({ source, data }: MessageEvent<unknown>, frame: HTMLIFrameElement | null) {
  const holder = frame?.contentWindow;
  if (!holder?.length || source !== holder[0] || !isRecord(data) || !isRecord(data.room))
    return undefined;
  return { width: Number(data.room.width) || 0, height: Number(data.room.height) || 0 };
}
