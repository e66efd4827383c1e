import type { Task } from '@lit/task';
import { html, type TemplateResult } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { SECOND } from '../../shared/platform/time.ts';
import { messageOf, MissingScript, Outage } from '../platform/api.ts';
import { arena, troubleOf } from '../platform/arena.ts';
import { PageElement } from '../platform/element.ts';
import { pauseAfter } from '../platform/retrying.ts';

const mark = html`<img src="/icon.svg" alt="" />`;

export function loading(what = 'Loading…') {
  return html`<div class="state loading" role="status">
    ${mark}
    <p>${what}</p>
  </div>`;
}

export function empty(message: string | TemplateResult) {
  return html`<div class="state">
    ${mark}
    <p>${message}</p>
  </div>`;
}

export const takenDownMessage = (note: string) => `Taken down: ${note}`;

const OUTAGE_PAUSE_MS = 5 * SECOND;

const isOffline = () => Boolean(troubleOf(arena.status.value));

/** Calls `back` once an outage may be over. Returns the function that stops waiting. */
function afterOutage(errorOf: () => unknown, back: () => unknown): () => void {
  let wasOffline = isOffline();
  const stopWatching = arena.status.subscribe(() => {
    if (wasOffline && !isOffline()) back();
    wasOffline = isOffline();
  });
  // A request can fail while the socket lives, or after it has come back. Then only a try tells.
  const timer = setInterval(
    () => errorOf() instanceof Outage && !isOffline() && back(),
    OUTAGE_PAUSE_MS + pauseAfter(),
  );
  return () => {
    stopWatching();
    clearInterval(timer);
  };
}

/** Why something that a person did has failed. It tells of an outage only while that lasts. */
@customElement('failure-note')
export class FailureNote extends PageElement {
  @property({ attribute: false }) error: unknown;
  @state() private outlasted: unknown;

  constructor() {
    super();
    const errorOf = () => this.error;
    this.whileConnected(() => afterOutage(errorOf, () => (this.outlasted = this.error)));
  }

  override render() {
    const isOver = this.error instanceof Outage && this.error === this.outlasted;
    return isOver ? 'That got no answer. Try it again.' : messageOf(this.error);
  }
}

export const failureNote = (error: unknown) => html`<failure-note .error=${error}></failure-note>`;

/** A button that also tries by itself, once an outage may be over. */
@customElement('try-again')
export class TryAgain extends PageElement {
  @property({ attribute: false }) error: unknown;
  @property({ attribute: false }) retry!: () => unknown;

  constructor() {
    super();
    const errorOf = () => this.error;
    this.whileConnected(() => afterOutage(errorOf, () => this.retry()));
  }

  override render() {
    return html`<button class="button quiet" @click=${() => this.retry()}>Try again</button>`;
  }
}

export function failed(error: unknown, tryAgain: () => unknown) {
  const retry = error instanceof MissingScript ? () => location.reload() : tryAgain;
  return html`<div class="state" role="alert">
    ${mark}
    <p>${messageOf(error)}</p>
    <try-again .error=${error} .retry=${retry}></try-again>
  </div>`;
}

/** Draws a task's value. Until there is one, it shows the wait, or the failure and a way to retry. */
export function whenLoaded<Input extends readonly unknown[], Value>(
  task: Task<Input, Value>,
  draw: (value: Value) => unknown,
) {
  return task.render({
    pending: () => loading(),
    error: (error) => failed(error, () => task.run()),
    complete: draw,
  });
}

export const sampleTag = html`<span class="tag sample">Sample</span>`;
