import { html } from 'lit';
import { guard } from 'lit/directives/guard.js';
import type { Stage } from '../../../shared/outputs/voxels/stages.ts';
import '../playback-controls.ts';
import { textOf, type Viewer } from '../viewer.ts';
import './build-view.ts';
import { startPaintersAhead } from './open-painter.ts';

export const stagesOf = (copy: Uint8Array) => JSON.parse(textOf(copy)) as Stage[];

export default {
  draw: ({ copy, label, viewing: { playback, orbit } }) =>
    html`<build-view
      .label=${label}
      .stages=${guard([copy], () => stagesOf(copy))}
      .playback=${playback}
      .orbit=${orbit}
    ></build-view>`,
  tools: ({ playback }) => html`<playback-controls .playback=${playback}></playback-controls>`,
  captions: (copy) => stagesOf(copy).map(({ caption }) => caption),
  warmUp: startPaintersAhead,
  hint: 'Drag to turn both.',
} satisfies Viewer;
