import { EventEmitter } from 'node:events';
import { MINUTE } from '../../shared/platform/time.ts';

/** A notice can be lost, as when its sender dies, so nothing that was read is trusted for longer. */
export const CATCH_UP_MS = MINUTE;

/** What can change. Each folder adds its own, beside the tables that they are about. */
export interface Topics {
  /** Announced by itself after every write to the database, unless that was made `quietly`. */
  anything: true;
  alerts: true;
}
export type Topic = keyof Topics;

/**
 * Tells every process that something in the database changed. A notice carries no data. Since any
 * write ends every loop's sleep, a narrower topic only makes its listeners look sooner.
 */
export class Changes {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  announceHere(topic: Topic): void {
    this.emitter.emit(`changed ${topic}`);
  }

  announce(topic: Topic): void {
    this.announceHere(topic);
    this.emitter.emit('for others', topic);
  }

  listen(topic: Topic, listener: () => void): void {
    this.emitter.on(`changed ${topic}`, listener);
  }

  /** For whatever carries this process's notices to the others. */
  onAnnounce(carry: (topic: Topic) => void): void {
    this.emitter.on('for others', carry);
  }
}
