import { html, type TemplateResult } from 'lit';
import { messageOf } from '../platform/api.ts';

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

export function failed(error: unknown, retry: () => unknown) {
  return html`<div class="state" role="alert">
    ${mark}
    <p>${messageOf(error)}</p>
    <button class="button quiet" @click=${() => retry()}>Try again</button>
  </div>`;
}

export const sampleTag = html`<span class="tag sample">Sample</span>`;
