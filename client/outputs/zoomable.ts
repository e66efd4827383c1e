import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { PageElement } from '../platform/element.ts';
import { Store } from '../platform/store.ts';
import type { Exhibit } from './viewer.ts';
import type { Viewing } from './viewing.ts';

/** Its place is in widths and heights of the pane, from the middle. */
const WHOLE = { scale: 1, x: 0, y: 0 };
const MOST_ZOOM = 8;
const STEP = 1.6;
const KEY_MOVES: Record<string, [number, number]> = {
  ArrowLeft: [0.1, 0],
  ArrowRight: [-0.1, 0],
  ArrowUp: [0, 0.1],
  ArrowDown: [0, -0.1],
};

/** One zoom for all the pictures of a viewing. */
class Lens extends Store<typeof WHOLE> {
  /** The point `about` stays where it is. */
  zoom(factor: number, about = { x: 0, y: 0 }): void {
    const { scale, x, y } = this.value;
    const next = Math.min(Math.max(scale * factor, 1), MOST_ZOOM);
    const kept = (at: number, fixed: number) => fixed + ((at - fixed) * next) / scale;
    this.place(next, kept(x, about.x), kept(y, about.y));
  }

  move(across: number, down: number): void {
    this.place(this.value.scale, this.value.x + across, this.value.y + down);
  }

  private place(scale: number, x: number, y: number): void {
    const within = (at: number) => Math.min(Math.max(at, (1 - scale) / 2), (scale - 1) / 2);
    this.value = { scale, x: within(x), y: within(y) };
  }
}

const lenses = new WeakMap<Viewing, Lens>();

function lensOf(viewing: Viewing): Lens {
  const lens = lenses.get(viewing) ?? new Lens(WHOLE);
  lenses.set(viewing, lens);
  return lens;
}

export function zoomButtons(viewing: Viewing) {
  const button = (label: string, sign: string, factor: number) =>
    html`<button
      class="icon-button zoom-step"
      aria-label=${label}
      @click=${() => lensOf(viewing).zoom(factor)}
    >
      ${sign}
    </button>`;
  return [button('Zoom out', '−', 1 / STEP), button('Zoom in', '+', STEP)];
}

/** A flat picture that is zoomed and moved together with the others. A plain wheel is the page's. */
export class Zoomable extends PageElement {
  @property({ attribute: false }) exhibit!: Exhibit;
  private readonly fingers = new Map<number, PointerEvent>();

  constructor() {
    super();
    this.whileConnected(() => {
      Object.assign(this, { className: 'zoomable', tabIndex: 0, role: 'img' });
      this.ariaLabel = `${this.exhibit.label}. Zoom with + and -, and move with the arrow keys.`;
      this.lens.value = WHOLE;
      return this.lens.subscribe(() => {
        this.toggleAttribute('data-zoomed', this.lens.value.scale > 1);
        this.requestUpdate();
      });
    });
    this.addEventListener('pointerdown', (event) => this.grab(event));
    this.addEventListener('pointermove', (event) => this.drag(event));
    this.addEventListener('lostpointercapture', ({ pointerId }) => this.fingers.delete(pointerId));
    this.addEventListener('wheel', (event) => this.roll(event), { passive: false });
    this.addEventListener('keydown', (event) => this.press(event));
    this.addEventListener('dblclick', (event) =>
      this.lens.zoom(this.lens.value.scale > 1 ? 0 : STEP ** 2, this.placeOf(event)),
    );
  }

  private get lens(): Lens {
    return lensOf(this.exhibit.viewing);
  }

  /** For something of the pane's own size. */
  protected get transform(): string {
    const { scale, x, y } = this.lens.value;
    return `translate(${100 * x}%, ${100 * y}%) scale(${scale})`;
  }

  private placeOf({ clientX, clientY }: MouseEvent) {
    const { left, top, width, height } = this.getBoundingClientRect();
    return { x: (clientX - left) / width - 0.5, y: (clientY - top) / height - 0.5 };
  }

  private grab(event: PointerEvent): void {
    // Capturing the pointer would take the click from a button in the pane.
    if (event.button !== 0 || (event.target as Element).closest('button')) return;
    this.setPointerCapture(event.pointerId);
    this.fingers.set(event.pointerId, event);
  }

  private drag(event: PointerEvent): void {
    const last = this.fingers.get(event.pointerId);
    if (!last) return;
    this.fingers.set(event.pointerId, event);
    const other = [...this.fingers.values()].find((finger) => finger !== event);
    if (other) {
      const gap = ({ clientX, clientY }: PointerEvent) =>
        Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
      this.lens.zoom(gap(event) / gap(last), this.placeOf(other));
    } else {
      const [from, to] = [this.placeOf(last), this.placeOf(event)];
      this.lens.move(to.x - from.x, to.y - from.y);
    }
  }

  private roll(event: WheelEvent): void {
    if (!event.ctrlKey) return;
    event.preventDefault();
    this.lens.zoom(2 ** Math.min(Math.max(-event.deltaY / 100, -0.4), 0.4), this.placeOf(event));
  }

  private press(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [move, factor] = [
      KEY_MOVES[event.key],
      { '+': STEP, '=': STEP, '-': 1 / STEP }[event.key],
    ];
    if (factor) this.lens.zoom(factor);
    else if (move && this.lens.value.scale > 1) this.lens.move(...move);
    else return;
    event.preventDefault();
  }
}
