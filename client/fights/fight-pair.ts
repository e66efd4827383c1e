import { Task, TaskStatus } from '@lit/task';
import { html, nothing, type PropertyValues } from 'lit';
import { customElement, property, state } from 'lit/decorators.js';
import { bySide, SIDES, type BySide, type Side } from '../../shared/ballots/choices.ts';
import { SECOND } from '../../shared/platform/time.ts';
import { empty, failed, loading } from '../design/states.ts';
import { FullScreen, type Pane } from '../outputs/full-screen.ts';
import '../outputs/output-view.ts';
import { FILE_STAGES } from '../outputs/playback.ts';
import { watchNearness } from '../outputs/shown.ts';
import { viewerOf } from '../outputs/viewers.ts';
import { Viewing } from '../outputs/viewing.ts';
import { PageElement } from '../platform/element.ts';
import { cornerHeader, type Corner } from './corner.ts';
import { forgetDownload } from './downloads.ts';
import type { PairSource } from './pair-source.ts';
import { introduce, keepInView } from './stage.ts';
import './fight-pair.css';
import './upright.css';

const RETRY_MS = 3 * SECOND;

export interface OpenedPair {
  copies: BySide<Uint8Array>;
  /** One for each stage. An output that is not made in stages has none. */
  captions: BySide<string[]>;
  /** How many stages the playing of both lasts. */
  stages: number;
}

async function openPair(source: PairSource): Promise<OpenedPair> {
  const loaded = viewerOf(source.kind).then((viewer) => (viewer.warmUp?.(), viewer));
  const [viewer, copies] = await Promise.all([loaded, source.open()]);
  const captions = bySide((side) => viewer.captions?.(copies[side]) ?? []);
  const stages = Math.max(captions.a.length, captions.b.length) || FILE_STAGES;
  return { copies, captions, stages };
}

/**
 * Two outputs of one prompt, with linked cameras and playback: the one place where any screen shows
 * a fight. A `drawn` event bubbles from it whenever `bothDrawn` may have changed.
 */
@customElement('fight-pair')
export class FightPair extends PageElement {
  /** May be left out once the pair is taken down. */
  @property({ attribute: false }) source: PairSource | undefined;
  /** The camera and playhead. Pass one to share it with an `output-tools`. It must not change. */
  @property({ attribute: false }) viewing = new Viewing();
  @property({ attribute: false }) corner: (side: Side, captions: string[]) => Corner = () => ({});
  /** Sets the playhead going once the pair is open. Without it, both are shown finished. */
  @property({ attribute: false }) play: ((pair: OpenedPair) => void) | undefined;
  @property({ attribute: false }) sides: readonly Side[] = SIDES;
  /** A moderator's note, which is shown in place of the pair. */
  @property({ attribute: false }) takenDown: string | undefined;
  /** What a screen reader calls a side, before its letter. */
  @property() noun = 'Side';
  /** A `preview` lets each side grow with its details. `bare` has no frames or messages, for a stream. */
  @property() look: 'fight' | 'preview' | 'bare' = 'fight';
  /** For one pair of many on a page, which is open only while it is near the screen. */
  @property({ type: Boolean }) lazy = false;
  /** Tries again by itself after a failure, where nobody has the time to press "Try again". */
  @property({ type: Boolean }) retries = false;
  @state() private near = false;

  private readonly fullScreen: FullScreen = new FullScreen(this);
  private readonly opening = new Task(this, {
    args: () => [this.wanted?.id],
    task: () => this.wanted && openPair(this.wanted),
    onComplete: (pair) => pair && this.start(pair),
    onError: () => void (this.retries && setTimeout(() => this.retry(), RETRY_MS)),
  });

  constructor() {
    super();
    this.whileConnected(() => () => this.viewing.playback.pause());
    this.whileConnected(() => (this.lazy ? () => undefined : keepInView(this)));
    // In full screen this element has no box of its own, and so seems to be far away.
    this.whileConnected(() =>
      watchNearness(this, (near) => (this.near = near || this.fullScreen.isOpen)),
    );
  }

  /** Nobody may judge an output that is not on their screen. */
  get bothDrawn(): boolean {
    return !!this.opened && this.querySelectorAll('[data-drawn]').length === SIDES.length;
  }

  private get wanted(): PairSource | undefined {
    return this.takenDown === undefined && (this.near || !this.lazy) ? this.source : undefined;
  }

  /** Undefined while the next pair opens, so that the last one never lingers under a new prompt. */
  private get opened(): OpenedPair | undefined {
    return this.opening.status === TaskStatus.COMPLETE ? this.opening.value : undefined;
  }

  private start(pair: OpenedPair): void {
    const { orbit, playback } = this.viewing;
    if (!this.isConnected) return;
    orbit.reset();
    if (this.play) return this.play(pair);
    playback.begin(pair.stages);
    playback.seek(1);
  }

  private retry(): void {
    if (this.isConnected && this.opening.status === TaskStatus.ERROR) void this.opening.run();
  }

  protected override updated(changed: PropertyValues<this>): void {
    this.toggleAttribute('data-unattended', this.viewing.unattended);
    // The next pair opens under its prompt, with both sides in view.
    if (!this.opened) void this.fullScreen.close();
    if (changed.has('source') && changed.get('source')?.id !== this.source?.id && !this.lazy)
      introduce(this);
    if (!changed.has('takenDown') || this.takenDown === undefined) return;
    const source = changed.get('source') ?? this.source;
    if (source) forgetDownload(source.id);
    this.dispatchEvent(new Event('drawn', { bubbles: true }));
  }

  override render() {
    const { takenDown, look, sides } = this;
    if (takenDown !== undefined)
      return empty(html`A moderator took this down: <bdi>${takenDown}</bdi>`);
    const hasVersus = look === 'fight' && sides.length === SIDES.length;
    const corners = sides.map((side) => this.cornerOf(side));
    return html`${this.fullScreen.controls(corners.map(({ pane }) => pane))}
    ${corners.map((each) => this.section(each))}
    ${hasVersus ? html`<span class="versus" aria-hidden="true">vs</span>` : nothing}
    ${look === 'bare' ? nothing : this.progress()}`;
  }

  private progress() {
    return this.opening.render({
      pending: () => loading(this.source?.isSealed ? 'Unsealing…' : undefined),
      error: (error) => failed(error, () => this.retry()),
    });
  }

  private cornerOf(side: Side) {
    const corner = this.corner(side, this.opened?.captions[side] ?? []);
    const label = corner.unlettered ?? `${this.noun} ${side.toUpperCase()}`;
    const pane: Pane = { id: side, label, side: corner.unlettered ? undefined : side };
    return { side, corner, pane };
  }

  private section({ side, corner, pane }: ReturnType<FightPair['cornerOf']>) {
    const { opened, source, look, fullScreen } = this;
    return html`<section
      class=${look === 'bare' ? nothing : 'corner'}
      data-pane=${source?.kind ?? ''}
      data-side=${pane.side ?? nothing}
      data-outcome=${corner.outcome ?? nothing}
      ?data-named=${corner.name}
      ?data-picked=${corner.isPicked}
      ?inert=${fullScreen.hides(side)}
      aria-label=${pane.label}
    >
      ${corner.unlettered ? nothing : cornerHeader(side, corner, look === 'fight')}
      ${opened && !this.viewing.unattended ? fullScreen.opener(pane) : nothing}
      <output-view
        .kind=${source?.kind}
        .source=${opened?.copies[side]}
        .label=${pane.label}
        .viewing=${this.viewing}
      ></output-view>
      ${corner.details}
    </section>`;
  }
}

/** Whether the pair within an element can be judged just now. */
export const bothDrawn = (within: Element) =>
  within.querySelector<FightPair>('fight-pair')?.bothDrawn ?? false;
