import type { Holder } from './holder.ts';

/** A page treats its pane as the whole window: its focus, scrolling and links stay inside it. */
export function keepToPane({ tell }: Holder): void {
  const takeKeyboard = window.focus.bind(window);
  let wanted: (() => void) | undefined;
  window.focus = () => undefined;
  for (const { prototype } of [HTMLElement, SVGElement]) {
    const focus = Reflect.get(prototype, 'focus');
    prototype.focus = function (options) {
      if (document.hasFocus()) focus.call(this, options);
      else wanted = () => focus.call(this, { preventScroll: true });
    };
  }
  addEventListener('focus', () => {
    wanted?.();
    wanted = undefined;
  });
  // A game that prevents a press's default would never be given the keyboard by the browser.
  for (const type of ['pointerdown', 'pointerup'] as const) {
    const enter = ({ isTrusted, pointerType }: PointerEvent) => {
      const isPress = (pointerType === 'mouse') === (type === 'pointerdown');
      if (isTrusted && isPress && !document.hasFocus()) takeKeyboard();
    };
    addEventListener(type, enter, true);
  }
  addEventListener('keydown', ({ key }) => key === 'Tab' && tell({ tabbed: true }), true);

  /** How far to scroll along one axis, given how far each edge is past the view's. */
  function distance(place: ScrollLogicalPosition, start: number, end: number): number {
    if (place !== 'nearest') return { start, end, center: (start + end) / 2 }[place];
    if (start * end <= 0) return 0;
    return Math.abs(start) < Math.abs(end) ? start : end;
  }
  // The browser's own would go on to scroll the site.
  Element.prototype.scrollIntoView = function (given) {
    const options =
      given === false ? { block: 'end' as const } : (Object(given) as ScrollIntoViewOptions);
    const { block = 'start', inline = 'nearest', behavior }: ScrollIntoViewOptions = options;
    if (this.getClientRects().length === 0) return;
    const box = this.getBoundingClientRect();
    const margin = parseFloat(getComputedStyle(this).scrollMarginTop) || 0;
    const within = (value: number, most: number) => Math.max(0, Math.min(value, most));
    for (let view = this.parentElement; view; view = view.parentElement) {
      const { overflowY, scrollPaddingTop } = getComputedStyle(view);
      const isRoot = view === document.documentElement;
      if (!isRoot && /visible|clip/.test(overflowY)) continue;
      const { x, y } = isRoot ? new DOMRect() : view.getBoundingClientRect();
      const { clientWidth, clientHeight, scrollLeft, scrollTop } = view;
      const above = margin + (parseFloat(scrollPaddingTop) || 0);
      const across = distance(inline, box.left - x, box.right - x - clientWidth);
      const down = distance(block, box.top - y - above, box.bottom - y - clientHeight);
      const left = within(scrollLeft + across, view.scrollWidth - clientWidth);
      const top = within(scrollTop + down, view.scrollHeight - clientHeight);
      view.scrollTo({ left, top, behavior });
      box.x -= left - scrollLeft;
      box.y -= top - scrollTop;
    }
  };

  // A link to elsewhere would be stopped, and would leave an error in the page's place.
  addEventListener('click', (event) => {
    const link = event.target instanceof Element && event.target.closest('a[href]');
    if (link && !/^(#|javascript:)/i.test(link.getAttribute('href') ?? '')) event.preventDefault();
  });
  addEventListener('submit', (event) => {
    if ((event.target as HTMLFormElement).method !== 'dialog') event.preventDefault();
  });
}
