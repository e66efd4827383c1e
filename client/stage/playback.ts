import { prefersStillness } from '../platform/motion.ts';
import { Store } from '../platform/store.ts';

const STAGE_MS = 2400;

/** The playhead that both sides share, from 0 to 1, so that they finish together. */
export class Playback extends Store<{ position: number; playing: boolean }> {
  private durationMs = STAGE_MS;
  private startedAt = 0;
  private frame = 0;

  constructor(private readonly now: () => number) {
    super({ position: 0, playing: false });
  }

  /** Joins the crowd's playing if it began at `sharedStart` and is still on; else starts afresh. */
  begin(stages: number, sharedStart?: number): void {
    this.durationMs = stages * STAGE_MS;
    if (prefersStillness()) return this.seek(1);
    const shared = sharedStart === undefined ? 1 : (this.now() - sharedStart) / this.durationMs;
    this.play(shared < 1 ? Math.max(shared, 0) : 0);
  }

  play(from = this.value.position % 1): void {
    this.startedAt = this.now() - from * this.durationMs;
    this.advance();
  }

  seek(position: number): void {
    cancelAnimationFrame(this.frame);
    this.value = { position, playing: false };
  }

  pause(): void {
    this.seek(this.value.position);
  }

  toggle(): void {
    if (this.value.playing) this.pause();
    else this.play();
  }

  private advance(): void {
    cancelAnimationFrame(this.frame);
    const position = Math.min(Math.max((this.now() - this.startedAt) / this.durationMs, 0), 1);
    this.value = { position, playing: position < 1 };
    if (position < 1) this.frame = requestAnimationFrame(() => this.advance());
  }
}

/** Which of a build's own stages a playhead falls in. At the very end, one past the last. */
export const stageAt = (position: number, stages: number) => Math.floor(position * stages);
