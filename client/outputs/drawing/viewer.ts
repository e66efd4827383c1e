import { Task } from '@lit/task';
import { html } from 'lit';
import { customElement } from 'lit/decorators.js';
import { whenLoaded } from '../../design/states.ts';
import { scriptOf } from '../output-frame.ts';
import { withLibraries } from '../page/libraries.ts';
import '../playback-controls.ts';
import { textOf, type Viewer } from '../viewer.ts';
import { Zoomable, zoomButtons } from '../zoomable.ts';
import { playDrawing, type DrawingNews } from './player.ts';
import './drawing-view.css';

@customElement('drawing-view')
export class DrawingView extends Zoomable {
  private readonly page = new Task(this, {
    args: () => [this.exhibit.copy],
    task: async ([copy]) => `<body>${scriptOf(playDrawing, await withLibraries(textOf(copy)))}`,
  });

  constructor() {
    super();
    this.whileConnected(() => this.exhibit.viewing.playback.subscribe(() => this.requestUpdate()));
  }

  override render() {
    const { label, viewing } = this.exhibit;
    const news: DrawingNews = {
      position: viewing.playback.value.position,
      transform: this.transform,
    };
    return whenLoaded(
      this.page,
      (page) => html`<output-frame .page=${page} .label=${label} .news=${news}></output-frame>`,
    );
  }
}

export default {
  draw: (exhibit) => html`<drawing-view .exhibit=${exhibit}></drawing-view>`,
  tools: (viewing) =>
    html`<playback-controls .playback=${viewing.playback}></playback-controls
      >${zoomButtons(viewing)}`,
  hint: 'Double-tap to zoom both.',
  flat: true,
} satisfies Viewer;
