import type { FromHolder, ToHolder } from '../../../shared/outputs/frame-messages.ts';
import { SECOND } from '../../../shared/platform/time.ts';

/** No event tells of the focus going from one frame straight to another. */
const LOOK_EVERY_MS = 100;

/** Where the voter last put the keyboard. */
let chosen: Element | null = null;
/** When Tab was pressed, unless the focus has since landed. */
let tabbedAt = -Infinity;

const guards = new Set<KeyboardGuard>();

/**
 * A browser lets any frame take the keyboard, and scrolls to it. Unless the voter pressed that
 * frame or tabbed into it, this puts both back.
 */
export class KeyboardGuard {
  private isAsking = false;
  private scrolls: [Element, number, number][] = [];

  constructor(
    private readonly host: Element,
    private readonly tell: (keyboard: ToHolder['keyboard']) => void,
  ) {}

  private get frame() {
    return this.host.querySelector('iframe');
  }

  /** Returns the function that stops it. */
  start(): () => void {
    const stopping = new AbortController();
    const options = { capture: true, signal: stopping.signal };
    const timer = setInterval(() => this.look(), LOOK_EVERY_MS);
    addEventListener('keydown', ({ key }) => key === 'Tab' && (tabbedAt = Date.now()), options);
    for (const type of ['focusin', 'scroll']) addEventListener(type, () => this.look(), options);
    addEventListener('blur', () => setTimeout(() => this.look()), { signal: stopping.signal });
    guards.add(this);
    return () => {
      guards.delete(this);
      clearInterval(timer);
      stopping.abort();
      if (guards.size === 0) chosen = null;
    };
  }

  hear(said: FromHolder): void {
    if (said === 'tabbed') {
      if (chosen === this.frame) tabbedAt = Date.now();
      return;
    }
    this.isAsking = false;
    const active = document.activeElement;
    if (active !== this.frame && active !== document.body) return;
    if (said === 'invited' || Date.now() - tabbedAt < SECOND) return this.choose(active);
    this.frame?.blur();
    window.focus();
    if (chosen instanceof HTMLElement) chosen.focus({ preventScroll: true });
    for (const guard of guards) if (guard.frame === chosen) guard.tell('returned');
    for (const [element, left, top] of this.scrolls)
      element.scrollTo({ left, top, behavior: 'instant' });
  }

  private choose(element: Element | null): void {
    // The body has the focus for a moment while Tab takes it into a frame.
    if (element !== chosen && element !== document.body) tabbedAt = -Infinity;
    chosen = element;
  }

  private look(): void {
    const active = document.activeElement;
    // The body is left with the focus when a holder stops its page for taking it.
    if (active === document.body && [...guards].some(({ isAsking }) => isAsking)) return;
    if (active === chosen || ![...guards].some(({ frame }) => frame === active)) {
      this.choose(active);
      this.scrolls = [];
      for (let above: Element | null = this.host; above; above = above.parentElement)
        this.scrolls.push([above, above.scrollLeft, above.scrollTop]);
    } else if (active === this.frame && !this.isAsking) {
      if (Date.now() - tabbedAt < SECOND) return this.choose(active);
      this.isAsking = true;
      this.tell('asked');
    }
  }
}
