import { Task } from '@lit/task';
import { html, nothing } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import type { Kind } from '../../shared/outputs/kinds.ts';
import { failed, loading } from '../design/states.ts';
import { fetchBytes } from '../platform/api.ts';
import { PageElement } from '../platform/element.ts';
import { watchNearness } from './shown.ts';
import { viewerOf } from './viewers.ts';
import type { Viewing } from './viewing.ts';
import './output-view.css';
// The voxels' styles come with the page, so that their script is their only request.
import './stage.css';

/** Fetches a copy and what it needs, for a view that will ask soon and will report any failure. */
export function preloadOutput(kind: Kind, url: string): void {
  Promise.all([viewerOf(kind), fetchBytes(url)])
    .then(([viewer, copy]) => viewer.fetchNeeds?.(copy))
    .catch(() => undefined);
}

/** One output of any kind, from its copy or its copy's address. */
@customElement('output-view')
export class OutputView extends PageElement {
  @property() kind!: Kind;
  @property({ attribute: false }) source: Uint8Array | string | undefined;
  /** The source of one output of many on a page, which is shown only while it is near the screen. */
  @property({ attribute: false }) whenNear: (() => Promise<Uint8Array>) | undefined;
  @property() label = '';
  @property({ attribute: false }) viewing!: Viewing;
  @state() private near = false;

  private readonly loaded = new Task(this, {
    args: () => [this.kind, this.source, this.near] as const,
    task: async ([kind, source, near]) => {
      const copy =
        typeof source === 'string'
          ? fetchBytes(source)
          : (source ?? (near ? this.whenNear?.() : undefined));
      return Promise.all([viewerOf(kind), copy]);
    },
    onComplete: ([viewer]) => this.toggleAttribute('data-flat', viewer.flat ?? false),
  });

  constructor() {
    super();
    this.whileConnected(() => this.viewing.switched.subscribe(() => this.requestUpdate()));
    this.whileConnected(() => watchNearness(this, (near) => (this.near = near && !!this.whenNear)));
  }

  protected override updated(): void {
    // A removed output cannot report that it is no longer drawn, so its view does.
    this.dispatchEvent(new Event('drawn', { bubbles: true }));
  }

  override render() {
    const { label, viewing } = this;
    return this.loaded.render({
      pending: () => (typeof this.source === 'string' ? loading() : nothing),
      // A view with nothing to show leaves a missing script for its pair to report.
      error: (error) =>
        this.source || this.near ? failed(error, () => this.loaded.run()) : nothing,
      complete: ([viewer, copy]) => copy && keyed(copy, viewer.draw({ copy, label, viewing })),
    });
  }
}

/** The controls of a kind. With `hint`, the element says instead what a voter can do. */
@customElement('output-tools')
export class OutputTools extends PageElement {
  @property() kind!: Kind;
  @property({ attribute: false }) viewing!: Viewing;
  @property({ type: Boolean }) hint = false;
  private readonly viewer = new Task(this, {
    args: () => [this.kind],
    task: ([kind]) => viewerOf(kind),
  });

  constructor() {
    super();
    this.whileConnected(() => this.viewing.switched.subscribe(() => this.requestUpdate()));
  }

  override render() {
    return this.viewer.render({
      complete: (viewer) => (this.hint ? viewer.hint : html`${viewer.tools?.(this.viewing)}`),
    });
  }
}
