import { html } from 'lit';

export function modelPath(name: string): string {
  // A slash stays readable wherever a browser would not tidy it away.
  return `/models/${encodeURIComponent(name).replace(/(?<=\w)%2F(?=\w)/g, '/')}`;
}

export const modelLink = (name: string) =>
  html`<a class="model-link" href=${modelPath(name)}><bdi>${name}</bdi></a>`;
