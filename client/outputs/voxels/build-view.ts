import { html, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import type { Stage } from '../../../shared/outputs/voxels/stages.ts';
import { PageElement } from '../../platform/element.ts';
import { BuildScene } from './build-scene.ts';
import { openPainter } from './open-painter.ts';
import type { Orbit } from '../orbit.ts';
import { pixelSize, type Painter } from './painter.ts';
import type { Playback } from '../playback.ts';
import { markDrawn, nextShownFrame } from '../shown.ts';
import { StillPainter } from './still-painter.ts';
import '../stage.css';

/** One build going up, with its captions. */
@customElement('build-view')
export class BuildView extends PageElement {
  @property({ attribute: false }) stages: Stage[] | undefined;
  @property({ attribute: false }) playback!: Playback;
  @property({ attribute: false }) orbit!: Orbit;
  @property() label = '';
  @state() private stage = 0;

  private readonly surface = document.createElement('div');
  private painter: Painter | undefined;
  /** Still pictures stand in for as long as the browser withholds the painter's WebGL. */
  private standIn: Painter | undefined;
  private scene: BuildScene | undefined;
  private cancelPaint: (() => void) | undefined;

  constructor() {
    super();
    Object.assign(this.surface, { className: 'surface', tabIndex: 0, role: 'img' });
    this.whileConnected(() => this.playback.subscribe(this.repaint));
    this.whileConnected(() => this.orbit.subscribe(this.repaint));
    this.whileConnected(() => this.orbit.attach(this.surface));
    this.whileConnected(() => {
      const sizes = new ResizeObserver(this.repaint);
      sizes.observe(this.surface);
      this.takePainter();
      return () => {
        sizes.disconnect();
        this.cancelPaint?.();
        this.cancelPaint = undefined;
        this.dropPainter();
      };
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    const still = this.dataset.painter === 'still';
    this.surface.ariaLabel = `${this.label}.${still ? '' : ' Drag, or use the arrow keys, to orbit.'}`;
    if (!changed.has('stages')) return;
    this.scene = this.stages && new BuildScene(this.stages);
    this.stage = 0;
    markDrawn(this, false);
    this.repaint();
  }

  override render() {
    const count = this.stages?.length ?? 0;
    return html`${this.surface}
      <p class="caption" ?hidden=${count === 0}>
        <span class="muted">${this.stage + 1}/${count}</span>
        <bdi>${this.stages?.[this.stage]?.caption}</bdi>
      </p>`;
  }

  private takePainter(): void {
    this.painter = openPainter({
      repaint: this.repaint,
      lost: () => this.mount((this.standIn = new StillPainter(document.createElement('canvas')))),
      // The painter is replaced, since all that it had sent to the graphics card is gone.
      restored: () => {
        this.dropPainter();
        this.takePainter();
      },
    });
    this.mount(this.painter);
  }

  private dropPainter(): void {
    this.painter?.dispose();
    this.painter = this.standIn = undefined;
  }

  private mount(painter: Painter): void {
    markDrawn(this, false);
    this.dataset.painter = painter.kind;
    this.surface.replaceChildren(painter.canvas);
    this.requestUpdate();
    this.repaint();
  }

  private readonly repaint = (): void => {
    if (!this.isConnected) return;
    this.cancelPaint ??= nextShownFrame(() => {
      this.cancelPaint = undefined;
      const { scene, playback, orbit } = this;
      const painter = this.standIn ?? this.painter;
      if (!scene || !painter) return;
      const size = pixelSize(painter.canvas);
      this.stage = scene.paint(painter, size, playback.value.position, orbit.value);
      markDrawn(this, painter.ready);
    });
  };
}
