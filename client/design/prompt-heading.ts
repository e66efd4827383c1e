import { html, nothing } from 'lit';

/** A long prompt is set smaller, so that it leaves space for the builds. */
export function promptHeading(prompt: string) {
  const mayScroll = prompt.length > 160 || prompt.includes('\n');
  const look = mayScroll || prompt.length > 60 ? 'long' : '';
  // prettier-ignore
  return html`<h1 data-prompt class=${look} tabindex=${mayScroll ? 0 : nothing} dir="auto">${prompt}</h1>`;
}
