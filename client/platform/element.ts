import { LitElement } from 'lit';
import type { Store } from './store.ts';

/** Draws into the page itself, so that one stylesheet and one tab order serve every element. */
export class PageElement extends LitElement {
  protected override createRenderRoot(): HTMLElement {
    return this;
  }

  /** Starts something each time the element enters the page, and stops it when it leaves. */
  protected whileConnected(start: () => () => void): void {
    let stop: (() => void) | undefined;
    this.addController({ hostConnected: () => (stop = start()), hostDisconnected: () => stop?.() });
  }

  /** Redraws whenever the store changes. */
  protected watch<Value>(store: Store<Value>): Store<Value> {
    this.whileConnected(() => store.subscribe(() => this.requestUpdate()));
    return store;
  }
}
