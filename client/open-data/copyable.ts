import { html } from 'lit';

/** One click selects it all, which needs no clipboard permission and works on plain http. */
export const copyable = (text: string) => html`<pre class="copyable">${text}</pre>`;
