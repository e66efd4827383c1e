import { html } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { keyed } from 'lit/directives/keyed.js';
import { SANDBOX, type FromHolder, type ToHolder } from '../../shared/outputs/frame-messages.ts';
import { FRAME_PATH } from '../../shared/outputs/kinds.ts';
import { Refusal } from '../../shared/platform/errors.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { failed } from '../design/states.ts';
import { PageElement } from '../platform/element.ts';
import { KeyboardGuard } from './page/keyboard-guard.ts';
import { markDrawn } from './shown.ts';
import type { Viewing } from './viewing.ts';

const PATIENCE_MS = 20 * SECOND;

/** A function, or its text, as a script that a frame runs. It can use nothing but its argument. */
export function scriptOf<Given>(run: string | ((given: Given) => void), given?: Given): string {
  const argument = JSON.stringify(given ?? null).replaceAll('<', '\\u003c');
  return `<script>(${run.toString()})(${argument})</script>`;
}

/**
 * Runs a page in an opaque origin, with no network. The page must post to its parent once it runs,
 * and then hears each `news`. It speaks only to its holder, which the server wrote.
 */
@customElement('output-frame')
export class OutputFrame extends PageElement {
  @property({ attribute: false }) page = '';
  @property() label = '';
  @property({ attribute: false }) news: object | undefined;
  @property({ attribute: false }) viewing: Viewing | undefined;
  @state() private stuck = false;
  @state() private tries = 0;
  private readonly guard = new KeyboardGuard(this, (keyboard) => this.tell({ keyboard }));

  constructor() {
    super();
    this.whileConnected(() => {
      addEventListener('message', this.hear);
      return () => removeEventListener('message', this.hear);
    });
    this.whileConnected(() => this.guard.start());
    this.whileConnected(
      () => this.viewing?.reading.subscribe(this.tellReading) ?? (() => undefined),
    );
    this.every(PATIENCE_MS, () => (this.stuck = !this.hasAttribute('data-drawn')));
  }

  private get frame() {
    return this.querySelector('iframe')?.contentWindow;
  }

  private tell(message: ToHolder): void {
    this.frame?.postMessage(message, '*');
  }

  private readonly tellReading = (): void => {
    if (this.viewing?.unattended) this.tell({ reading: this.viewing.reading.value });
  };

  private readonly hear = ({ source, data }: MessageEvent<FromHolder>): void => {
    if (!source || source !== this.frame) return;
    const unattended = this.viewing?.unattended ?? false;
    if (data === 'ready')
      return this.tell({ show: { page: this.page, title: this.label, unattended } });
    if (data !== 'running') return this.guard.hear(data);
    this.stuck = false;
    this.tell({ news: this.news });
    this.tellReading();
    markDrawn(this, true);
  };

  protected override updated(): void {
    if (this.hasAttribute('data-drawn')) this.tell({ news: this.news });
  }

  override render() {
    const retry = () => ([this.stuck, this.tries] = [false, this.tries + 1]);
    const frame = html`<iframe
      sandbox=${SANDBOX}
      src=${FRAME_PATH}
      title=${this.label}
      ?hidden=${this.stuck}
    ></iframe>`;
    const notice = this.stuck
      ? failed(new Refusal('unavailable', 'This output did not start.'), retry)
      : '';
    return html`${keyed(this.tries, frame)}${notice}`;
  }
}
