import { html, nothing, svg } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import type { Board, Shape } from '../../shared/league/board.ts';
import './board-picture.css';

const MARGIN = 0.15;

function drawShape({ x, y, tone, path, text, from }: Shape) {
  const slide = from && `--from: ${from.x - x}px ${from.y - y}px`;
  const length = tone === 'win' ? 1 : nothing;
  return svg`<g transform="translate(${x} ${y})" data-tone=${tone}>${
    text === undefined
      ? svg`<path d=${path ?? ''} pathLength=${length} .style=${slide ?? ''}></path>`
      : svg`<text>${text}</text>`
  }</g>`;
}

/** Draws any game. With no label it is decoration. */
export function boardPicture({ width, height, shapes }: Board, label?: string) {
  const box = [-MARGIN, -MARGIN, width + 2 * MARGIN, height + 2 * MARGIN].join(' ');
  return html`<svg
    class="board-picture"
    viewBox=${box}
    role=${label ? 'img' : 'none'}
    aria-label=${label ?? nothing}
  >
    ${repeat(shapes, ({ key }) => key, drawShape)}
  </svg>`;
}
