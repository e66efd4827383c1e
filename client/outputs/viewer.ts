import { html, type TemplateResult } from 'lit';
import type { Viewing } from './viewing.ts';

export interface Exhibit {
  /** The voters' copy. */
  copy: Uint8Array;
  label: string;
  viewing: Viewing;
}

/** How one kind of output is shown. `viewers.ts` lists them. */
export interface Viewer {
  /** The element drawn must call `markDrawn` for as long as it can be judged. */
  draw(exhibit: Exhibit): TemplateResult;
  /** Controls that act on all sides at once. */
  tools?(viewing: Viewing): unknown;
  /** The caption of each stage, for a kind that is made in stages. */
  captions?(copy: Uint8Array): string[];
  /** Gets ready to draw a pair that is being fetched just now. */
  warmUp?(): unknown;
  /** Fetches the other files that drawing this copy will need. */
  fetchNeeds?(copy: Uint8Array): Promise<unknown>;
  /** Tells a voter what they can do with the outputs. */
  hint: string;
  /** Set if an output fills its pane to the edges, so that nothing may lie over it. */
  flat?: true;
}

export const textOf = (copy: Uint8Array) => new TextDecoder().decode(copy);

export function switchButton(label: string, on: boolean, { switched }: Viewing, key?: string) {
  return html`<button
    class="button quiet switch"
    aria-pressed=${on}
    aria-keyshortcuts=${key ?? ''}
    @click=${() => (switched.value = !on)}
  >
    ${label} ${key && html`<kbd aria-hidden="true">${key}</kbd>`}
  </button>`;
}
