import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Logger } from 'pino';
import { LATEST_ONLY, type Notices } from '../../shared/protocol/events.ts';
import type { Connection, Post } from './connection.ts';

/** How long a sweep may keep a pick waiting on a hub that is otherwise idle. */
const SLICE_MS = 0.5;

/**
 * Carries posts to a crowd. A sweep gives each viewer all that it is owed when its turn comes, so
 * a reveal never queues behind a tick, and the busier the hub, the more posts share a write.
 */
export class FanOut {
  readonly connections = new Set<Connection>();
  /** Where a new viewer joins the chain. */
  latest: Post = { frameFor: () => undefined };
  private readonly postsByName = new Map<string, number>();
  private current = Promise.resolve();
  private queued: Promise<void> | undefined;

  constructor(private readonly log: Logger) {}

  /** Resolves once everyone who is reading has been sent it. */
  post(name: keyof Notices, frameFor: Post['frameFor']): Promise<void> {
    const { postsByName } = this;
    const number = (postsByName.get(name) ?? 0) + 1;
    postsByName.set(name, number);
    const unlessOutdated: Post['frameFor'] = (connection) =>
      postsByName.get(name) === number ? frameFor(connection) : undefined;
    const post = { frameFor: LATEST_ONLY.has(name) ? unlessOutdated : frameFor, next: undefined };
    this.latest.next = post;
    this.latest = post;
    return this.sweep();
  }

  /** Resolves after a sweep that began after this call. */
  sweep(): Promise<void> {
    return (this.queued ??= this.current =
      this.current
        .then(() => this.visitEveryone())
        .catch((error: unknown) => this.log.error({ error }, 'A broadcast failed.')));
  }

  private async visitEveryone(): Promise<void> {
    this.queued = undefined;
    let sliceEnd = performance.now() + SLICE_MS;
    for (const connection of this.connections) {
      connection.catchUp();
      const pausedAt = performance.now();
      if (pausedAt < sliceEnd) continue;
      await nextTurn();
      // Slices grow with the work between them, so that a storm of picks cannot starve a sweep.
      const now = performance.now();
      sliceEnd = now + Math.max(SLICE_MS, (now - pausedAt) / 2);
    }
  }
}
