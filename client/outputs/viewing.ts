import { Store } from '../platform/store.ts';
import { Orbit } from './orbit.ts';
import { Playback } from './playback.ts';

/** All that outputs shown side by side share, so that they are compared on equal terms. */
export class Viewing {
  readonly orbit = new Orbit();
  readonly playback: Playback;
  /** The one switch that a kind may have, such as wireframes. Undefined until it is touched. */
  readonly switched = new Store<boolean | undefined>(undefined);
  /** How far through its length an output on an unattended screen should be, from 0 to 1. */
  readonly reading = new Store(0);

  /** An `unattended` screen has nobody to scroll it. */
  constructor(
    now = () => Date.now(),
    readonly unattended = false,
  ) {
    this.playback = new Playback(now);
  }
}
