// A pane is smaller than the window that a page was written for, and nobody can scroll a big screen
// sideways. So a page says how much room it must have, and is laid out no smaller than that.
import { isRecord } from '../../../shared/platform/json.ts';

/** Runs in the page, as text. */
export function askForRoom(unattended?: boolean): void {
  const MARGIN = 16;
  /** A taller page that cannot be scrolled is a set of slides, or is behind a loading screen. */
  const TALLEST_GAME = 1200;
  const site = parent.parent;
  document.currentScript?.remove();
  /** A decoration that runs off the window's edge, or what is inside a scrolling list or a carousel. */
  function isMeantToOverflow(element: Element): boolean {
    const around = element.parentElement ?? document.body;
    const containing = around === document.body ? /auto|scroll/ : /auto|scroll|hidden|clip/;
    return (
      /absolute|fixed/.test(getComputedStyle(element).position) ||
      containing.test(getComputedStyle(around).overflowY)
    );
  }
  function measure(): void {
    const room = { width: 0, height: 0 };
    let [highest, lowest] = [Infinity, -Infinity];
    const scrolls = [document.documentElement, document.body].every(
      (root) => !/hidden|clip/.test(getComputedStyle(root).overflowY),
    );
    for (const element of document.querySelectorAll('canvas, body > *, body > * > *')) {
      const { offsetWidth = 0, offsetHeight = 0, localName } = element as HTMLElement;
      const [isCanvas, isLoose] = [localName === 'canvas', isMeantToOverflow(element)];
      const { left, top, bottom } = element.getBoundingClientRect();
      if (!isLoose && offsetHeight > 0)
        [highest, lowest] = [Math.min(highest, top), Math.max(lowest, bottom)];
      // A voter can scroll, so there a page is shrunk only for parts that no scrolling reaches.
      const isCutOff = unattended || !scrolls || left + scrollX < 0;
      if (!isCutOff || (isLoose && !isCanvas)) continue;
      if (offsetWidth > innerWidth) room.width = Math.max(room.width, offsetWidth + MARGIN);
      // A game must be seen whole, while a long page is scrolled through.
      if (isCanvas && offsetHeight > innerHeight)
        room.height = Math.max(room.height, offsetHeight + MARGIN);
    }
    const height = lowest - highest;
    // What is centred in too low a window sticks out above it, where nobody can scroll.
    const isCropped = (!scrolls || highest + scrollY < 0) && height > innerHeight + MARGIN;
    if (isCropped && height < TALLEST_GAME) room.height = Math.max(room.height, height + MARGIN);
    if (room.width + room.height > 0) site.postMessage({ room }, '*');
  }
  // A frame may load before the browser has given it a size.
  const sized = new ResizeObserver(() => {
    if (innerWidth === 0) return;
    sized.disconnect();
    measure();
    // Some pages make their canvas only after they have loaded.
    setTimeout(measure, 1000);
  });
  addEventListener('load', () => sized.observe(document.documentElement));
}

/** What the page inside this frame asks for in a message, if anything. */
export function roomIn({ source, data }: MessageEvent<unknown>, frame: HTMLIFrameElement | null) {
  const holder = frame?.contentWindow;
  if (!holder?.length || source !== holder[0] || !isRecord(data) || !isRecord(data.room))
    return undefined;
  return { width: Number(data.room.width) || 0, height: Number(data.room.height) || 0 };
}
