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
  sound: 'M1 4h2V3h1V2h1V1h1v10H5v-1H4V9H3V8H1zM7 4h1v4H7zM9 2h1v1h1v6h-1v1H9V9h1V3H9z',
  silence: 'M1 4h2V3h1V2h1V1h1v10H5v-1H4V9H3V8H1zM7 5h4v2H7z',
  heart:
    'M2 2h3v1h-3zM7 2h3v1h-3zM1 3h10v1h-10zM1 4h10v1h-10zM1 5h10v1h-10zM2 6h8v1h-8zM3 7h6v1h-6zM4 8h4v1h-4zM5 9h2v1h-2z',
  fire: 'M5 1h1v1h-1zM5 2h2v1h-2zM4 3h3v1h-3zM9 3h1v1h-1zM3 4h5v1h-5zM9 4h1v1h-1zM2 5h8v1h-8zM2 6h8v1h-8zM2 7h3v1h-3zM7 7h3v1h-3zM2 8h2v1h-2zM8 8h2v1h-2zM3 9h1v1h-1zM8 9h1v1h-1zM4 10h4v1h-4z',
  laughter:
    'M3 1h6v1h-6zM2 2h8v1h-8zM1 3h2v1h-2zM5 3h2v1h-2zM9 3h2v1h-2zM1 4h2v1h-2zM5 4h2v1h-2zM9 4h2v1h-2zM1 5h10v1h-10zM1 6h1v1h-1zM10 6h1v1h-1zM1 7h2v1h-2zM9 7h2v1h-2zM1 8h3v1h-3zM8 8h3v1h-3zM2 9h8v1h-8zM3 10h6v1h-6z',
  star: 'M5 1h2v1h-2zM5 2h2v1h-2zM4 3h4v1h-4zM1 4h10v1h-10zM2 5h8v1h-8zM3 6h6v1h-6zM3 7h6v1h-6zM2 8h3v1h-3zM7 8h3v1h-3zM2 9h2v1h-2zM8 9h2v1h-2z',
  expand: 'M1 1h4v1H2v3H1zM7 1h4v4h-1V2H7zM1 7h1v3h3v1H1zM10 7h1v4H7v-1h3z',
  close:
    'M1 1h2v1h1v1h1v1h2V3h1V2h1V1h2v2h-1v1H9v1H8v2h1v1h1v1h1v2H9v-1H8V9H7V8H5v1H4v1H3v1H1V9h1V8h1V7h1V5H3V4H2V3H1z',
  link: 'M1 3h4v1H2v6h6V7h1v4H1zM7 1h4v4h-1V3H9v1H8v1H7v1H5V5h1V4h1V3h1V2H7z',
};

export function icon(name: keyof typeof PATHS) {
  return html`<svg class="icon" viewBox="0 0 12 12" aria-hidden="true">
    <path fill-rule="evenodd" d=${PATHS[name]} />
  </svg>`;
}
