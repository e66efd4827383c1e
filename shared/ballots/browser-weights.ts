// The rule for ballots from before network keys, which closed contests and their files still need:
// the n counted ballots on a fight that share a browser key weigh √n together.
import { Fingerprint, KeyIndex } from '../platform/key-index.ts';

export const jointWeight = (ballots: number) => Math.sqrt(ballots);

/** For methods that rate ballot by ballot: what the nth ballot adds to their joint weight. */
export const nthWeight = (nth: number) => jointWeight(nth) - jointWeight(nth - 1);

/** Counts the ballots on each fight that share a browser key. */
export class BrowserCounts {
  private readonly fingerprint = new Fingerprint();
  /** `counts` is only for keys that have come more than once, which few do. */
  private readonly fights = new Map<string, { keys: KeyIndex; counts?: Map<number, number> }>();

  /** Gives the ballot's place among them, from 1. */
  next({ fightId, browserKey }: { fightId?: string; browserKey?: string | null }): number {
    if (!fightId || !browserKey) return 1;
    let fight = this.fights.get(fightId);
    if (!fight) this.fights.set(fightId, (fight = { keys: new KeyIndex() }));
    const { high, low } = this.fingerprint.reset().text(browserKey);
    const known = fight.keys.size;
    const key = fight.keys.numberOf(high, low);
    if (key === known) return 1;
    const nth = (fight.counts?.get(key) ?? 1) + 1;
    (fight.counts ??= new Map()).set(key, nth);
    return nth;
  }
}
