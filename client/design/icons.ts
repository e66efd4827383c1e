import { html } from 'lit';

// Drawn on a grid of whole squares, like everything else here.
const PATHS = {
  play: 'M3 1h2v1h2v1h1v1h1v1h1v2H9v1H8v1H7v1H5v1H3z',
  pause: 'M2 1h3v10H2zM7 1h3v10H7z',
  replay: 'M1 1h2v10H1zM11 1H9v1H8v1H7v1H5v1H4v2h1v1h2v1h1v1h1v1h2z',
  next: 'M1 5h6V4H6V2h2v1h1v1h1v1h1v2h-1v1H9v1H8v1H6V8h1V7H1z',
  up: 'M5 2h2v1h1v1h1v1h1v1h1v2H8v2H4V8H1V6h1V5h1V4h1V3h1z',
  check: 'M1 5h2v1h1v1h1V6h1V5h1V4h1V3h1V2h2v2h-1v1H9v1H8v1H7v1H6v1H5v1H4V9H3V8H2V7H1z',
  clock: 'M3 1h6v1h1v1h1v6h-1v1H9v1H3v-1H2V9H1V3h1V2h1zm2 2v4h4V6H6V3z',
  link: 'M1 3h4v1H2v6h6V7h1v4H1zM7 1h4v4h-1V3H9v1H8v1H7v1H5V5h1V4h1V3h1V2H7z',
};

export function icon(name: keyof typeof PATHS) {
  return html`<svg class="icon" viewBox="0 0 12 12" aria-hidden="true">
    <path fill-rule="evenodd" d=${PATHS[name]} />
  </svg>`;
}
