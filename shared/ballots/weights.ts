// One rule, for fights, matchups and prompts: n votes that share a browser key weigh √n together.
// A room of identical phones is heard, and a stack of private windows gains little.
import { Fingerprint, KeyIndex } from '../platform/key-index.ts';
import { detached } from '../platform/text.ts';
import type { BySide, Side } from './choices.ts';

export const jointWeight = (votes: number) => Math.sqrt(votes);

/** What a browser key's nth vote adds, for counts that take votes one at a time. */
export const addedWeight = (nth: number) => jointWeight(nth) - jointWeight(nth - 1);

export interface WeighedPick {
  side: Side;
  /** The key, or a number from 1 that stands for it. A pick without one weighs 1. */
  browserKey?: string | number | null;
}

const NONE = { a: 0, b: 0 };
/** Nearly every key has one pick, and all of those share these two objects. */
const ONLY = { a: { a: 1, b: 0 }, b: { a: 0, b: 1 } };

/** Weighs one fight's counted picks. It sums whole numbers, so their order cannot matter. */
export class Scales {
  private readonly byBrowser = new Map<string | number, Readonly<BySide<number>>>();
  /** The picks of all the browser keys that have one pick, of all that have two, and so on. */
  private readonly bySize = new Map<number, BySide<number>>();

  /** It may start with picks that have no key. */
  constructor({ a, b } = NONE) {
    if (a + b > 0) this.bySize.set(1, { a, b });
  }

  add(pick: WeighedPick): void {
    this.move(pick, 1);
  }

  /** Undefined while no two picks share a key, since each then weighs 1. */
  get weights(): BySide<number> | undefined {
    const sizes = [...this.bySize].sort(([one], [other]) => one - other);
    if (sizes.every(([size]) => size === 1)) return undefined;
    const weights = { a: 0, b: 0 };
    for (const [size, { a, b }] of sizes) {
      weights.a += (a * jointWeight(size)) / size;
      weights.b += (b * jointWeight(size)) / size;
    }
    return weights;
  }

  /** A copy that weighs the same, but remembers only enough to take these picks off. */
  keepingOnly(picks: readonly WeighedPick[]): Scales {
    const copy = new Scales();
    for (const [size, sum] of this.bySize) copy.bySize.set(size, { ...sum });
    for (const { browserKey } of picks) {
      if (browserKey) copy.byBrowser.set(browserKey, this.byBrowser.get(browserKey) ?? NONE);
    }
    return copy;
  }

  weightsWithout(picks: readonly WeighedPick[]): BySide<number> | undefined {
    const copy = this.keepingOnly(picks);
    for (const pick of picks) copy.move(pick, -1);
    return copy.weights;
  }

  private move({ side, browserKey }: WeighedPick, step: 1 | -1): void {
    if (!browserKey) return this.sum(ONLY[side], step);
    const before = this.byBrowser.get(browserKey);
    const after = before ? { ...before, [side]: before[side] + step } : ONLY[side];
    if (before) this.sum(before, -1);
    this.sum(after, 1);
    this.byBrowser.set(typeof browserKey === 'string' ? detached(browserKey) : browserKey, after);
  }

  private sum({ a, b }: BySide<number>, step: 1 | -1): void {
    const sum = this.bySize.get(a + b) ?? { a: 0, b: 0 };
    sum.a += step * a;
    sum.b += step * b;
    if (sum.a + sum.b > 0) this.bySize.set(a + b, sum);
    else this.bySize.delete(a + b);
  }
}

/** Gives each counted ballot its weight as it comes, for methods that rate ballot by ballot. */
export class RunningWeights {
  private readonly fingerprint = new Fingerprint();
  /** `counts` is only for keys that have come more than once, which few do. */
  private readonly fights = new Map<string, { keys: KeyIndex; counts?: Map<number, number> }>();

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
    return addedWeight(nth);
  }
}
