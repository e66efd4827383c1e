import { html, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { footprintOf, type Footprint } from '../../shared/drawing/framing.ts';
import { gridAfter, type Stage } from '../../shared/voxels/stages.ts';
import { PageElement } from '../platform/element.ts';
import { prefersStillness } from '../platform/motion.ts';
import type { Orbit } from './orbit.ts';
import type { Moment, Painter } from './painter.ts';
import { stageAt, type Playback } from './playback.ts';
import { StillPainter } from './still-painter.ts';
import './stage.css';

/** How far the camera swings round while a build goes up, in radians. */
const SWING = 0.95;

/** Call early to have the renderer downloaded before it is needed. */
export const loadRenderer = () => import('./webgl-painter.ts').catch(() => undefined);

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
  private footprint: Footprint | undefined;
  private moment: (Moment & { stage: number }) | undefined;
  private frame = 0;

  constructor() {
    super();
    Object.assign(this.surface, { className: 'surface', tabIndex: 0, role: 'img' });
    this.whileConnected(() => this.playback.subscribe(this.repaint));
    this.whileConnected(() => this.orbit.subscribe(this.repaint));
    this.whileConnected(() => this.orbit.attach(this.surface));
    this.whileConnected(() => {
      const sizes = new ResizeObserver(this.repaint);
      sizes.observe(this.surface);
      void this.openPainter();
      return () => {
        sizes.disconnect();
        this.painter?.dispose();
        this.painter = undefined;
      };
    });
  }

  protected override willUpdate(changed: PropertyValues): void {
    this.surface.ariaLabel = `${this.label}. Drag, or use the arrow keys, to orbit.`;
    if (!changed.has('stages')) return;
    this.footprint = this.stages && footprintOf(gridAfter(this.stages));
    this.moment = undefined;
    // The last build must not linger under the next fight's prompt.
    delete this.dataset.drawn;
    this.repaint();
  }

  override render() {
    const count = this.stages?.length ?? 0;
    const shown = Math.min(this.stage, count - 1);
    return html`${this.surface}
      <p class="caption" ?hidden=${count === 0}>
        <span class="muted">${shown + 1}/${count}</span>
        <bdi>${this.stages?.[shown]?.caption}</bdi>
      </p>`;
  }

  private async openPainter(): Promise<void> {
    const renderer = await loadRenderer();
    if (!this.isConnected || this.painter) return;
    // A canvas keeps the first kind of context asked of it, so each try gets its own.
    const canvas = () => {
      this.surface.replaceChildren();
      return this.surface.appendChild(document.createElement('canvas'));
    };
    try {
      this.painter = renderer && new renderer.WebGlPainter(canvas(), this.repaint);
    } catch {
      this.painter = undefined;
    }
    this.dataset.painter = this.painter ? 'webgl' : 'still';
    this.painter ??= new StillPainter(canvas());
    this.repaint();
  }

  private readonly repaint = (): void => {
    this.frame ||= requestAnimationFrame(() => {
      this.frame = 0;
      this.paint();
    });
  };

  private paint(): void {
    const { stages, footprint, painter } = this;
    if (!stages || !footprint || !painter) return;
    const { position } = this.playback.value;
    const stage = (this.stage = stageAt(position, stages.length));
    if (this.moment?.stage !== stage) {
      const before = gridAfter(stages, stage);
      const after = stage < stages.length ? gridAfter(stages, stage + 1) : before;
      this.moment = { stage, before, after, footprint };
    }
    const view = this.orbit.value;
    const swing = prefersStillness() ? 0 : SWING * (1 - position) ** 1.5;
    painter.paint(this.moment, position * stages.length - stage, {
      ...view,
      yaw: view.yaw - swing,
    });
    this.dataset.drawn = '';
  }
}
