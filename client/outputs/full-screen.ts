import { html, nothing, type LitElement } from 'lit';
import { icon } from '../design/icons.ts';
import { takeOver } from '../design/takeover.ts';
import './full-screen.css';

/** One of the outputs to flip between. */
export interface Pane {
  id: string;
  label: string;
  /** With a side, its letter stands for the label. */
  side?: string;
}

/**
 * Shows one of an element's outputs on the whole screen, while the others go on running behind it.
 * Each pane needs `data-pane`, and is `inert` while this `hides` it. The nearest `data-stage` around
 * the element comes along, with the `data-prompt`, tools and ballot that are in it.
 */
export class FullScreen {
  private shown: string | undefined;
  private release: (() => Promise<void>) | undefined;

  constructor(private readonly host: LitElement) {
    host.addController({ hostDisconnected: () => void this.close() });
  }

  get isOpen(): boolean {
    return this.shown !== undefined;
  }

  hides(id: string): boolean {
    return this.isOpen && this.shown !== id;
  }

  async close(): Promise<void> {
    const { shown, release } = this;
    if (shown === undefined) return;
    this.shown = this.release = undefined;
    this.host.requestUpdate();
    await Promise.all([release?.(), this.host.updateComplete]);
    // Going back a step moves the focus to the top of the page, so this comes after it.
    if (!this.isOpen) this.focus(`[data-opens="${CSS.escape(shown)}"]`);
  }

  /** The button that opens a pane. It belongs inside that pane. */
  opener({ id, label }: Pane) {
    return html`<button
      class="open-full"
      data-opens=${id}
      aria-label="Full screen: ${label}"
      aria-haspopup="dialog"
      @click=${() => this.show(id)}
    >
      <span>Full screen</span> ${icon('expand')}
    </button>`;
  }

  /** The flip and the way out. They belong before the panes. */
  controls(panes: Pane[]) {
    if (!this.isOpen) return nothing;
    const flip = ({ id, label, side }: Pane) =>
      html`<button
        data-side=${side ?? nothing}
        aria-label="Show ${label}"
        aria-pressed=${id === this.shown}
        @click=${() => this.show(id)}
      >
        <bdi>${side?.toUpperCase() ?? label}</bdi>
      </button>`;
    return html`<div class="flip" role="group" aria-label="Output on show">${panes.map(flip)}</div>
      <button
        class="icon-button close-full"
        aria-label="Close full screen"
        @click=${() => this.close()}
      >
        ${icon('close')}
      </button>`;
  }

  private async show(id: string): Promise<void> {
    const { host } = this;
    this.shown = id;
    this.release ??= takeOver(host.closest('[data-stage]') ?? host, () => void this.close());
    host.requestUpdate();
    await host.updateComplete;
    this.focus('.flip [aria-pressed=true]');
  }

  private focus(selector: string): void {
    this.host.querySelector<HTMLElement>(selector)?.focus({ preventScroll: true });
  }
}
