// A duel's rule: the counted picks of one network weigh 1 together, divided as they divide.
import { detached } from '../platform/text.ts';
import { jointWeight } from './browser-weights.ts';
import type { BySide, Side } from './choices.ts';
import { isVouched } from './networks.ts';
import type { Split } from './split.ts';

/** A key, or a number from 1 that stands for it. */
type Key = string | number;

/** A pick with neither key weighs 1. */
export interface WeighedPick {
  side: Side;
  networkKey?: Key | null;
  /** It sets the weight only of a pick from before network keys. */
  browserKey?: Key | null;
}

const NONE = { a: 0, b: 0 };
/** Nearly every key has one pick, and all of those share these two objects. */
const ONLY = { a: { a: 1, b: 0 }, b: { a: 0, b: 1 } };

/** Picks grouped by a key. It sums whole numbers, so their order cannot matter. */
class Groups {
  /** The picks of all the keys that have one pick, of all that have two, and so on. */
  readonly bySize = new Map<number, BySide<number>>();
  private readonly byKey = new Map<Key, Readonly<BySide<number>>>();

  /** Without a key, the pick is a group by itself. */
  move(side: Side, key: Key | null | undefined, step: 1 | -1): void {
    const one = side === 'a' ? ONLY.a : ONLY.b;
    if (!key) return this.sum(one, step);
    const before = this.byKey.get(key);
    const after = before ? { a: before.a + step * one.a, b: before.b + step * one.b } : one;
    if (before) this.sum(before, -1);
    this.sum(after, 1);
    this.byKey.set(before || typeof key === 'number' ? key : detached(key), after);
  }

  copyFrom(other: Groups, keys: (Key | null | undefined)[]): void {
    for (const [size, sum] of other.bySize) this.bySize.set(size, { ...sum });
    for (const key of keys) if (key) this.byKey.set(key, other.byKey.get(key) ?? NONE);
  }

  private sum({ a, b }: BySide<number>, step: 1 | -1): void {
    let sum = this.bySize.get(a + b);
    if (!sum) this.bySize.set(a + b, (sum = { a: 0, b: 0 }));
    sum.a += step * a;
    sum.b += step * b;
    if (sum.a + sum.b <= 0) this.bySize.delete(a + b);
  }
}

/** Weighs one fight's counted picks. */
export class Scales {
  private readonly networks = new Groups();
  private readonly browsers = new Groups();

  /** It may start with picks that have no key. */
  constructor({ a, b } = NONE) {
    if (a + b > 0) this.browsers.bySize.set(1, { a, b });
  }

  /** A step of -1 takes off a pick that was added before. */
  add({ side, networkKey, browserKey }: WeighedPick, step: 1 | -1 = 1): void {
    if (!networkKey) return this.browsers.move(side, browserKey, step);
    const isAlone = typeof networkKey === 'string' && isVouched(networkKey);
    this.networks.move(side, isAlone ? null : networkKey, step);
  }

  get split(): Split {
    const picks = { a: 0, b: 0 };
    const weights = { a: 0, b: 0 };
    let isShared = false;
    const weigh = ({ bySize }: Groups, together: (size: number) => number) => {
      for (const [size, { a, b }] of [...bySize].sort(([one], [other]) => one - other)) {
        isShared ||= size > 1;
        picks.a += a;
        picks.b += b;
        weights.a += (a * together(size)) / size;
        weights.b += (b * together(size)) / size;
      }
    };
    weigh(this.networks, () => 1);
    weigh(this.browsers, jointWeight);
    if (!isShared) return { picks };
    const byBrowser = this.networks.bySize.size === 0 || undefined;
    return { picks, weights: { ...weights, ...(byBrowser && { byBrowser }) } };
  }

  /** A copy that weighs the same, but remembers only enough to add or take off these picks. */
  keepingOnly(picks: readonly WeighedPick[]): Scales {
    const copy = new Scales();
    const [networkKeys, browserKeys] = [
      picks.map(({ networkKey }) => networkKey),
      picks.map(({ networkKey, browserKey }) => (networkKey ? null : browserKey)),
    ];
    copy.networks.copyFrom(this.networks, networkKeys);
    copy.browsers.copyFrom(this.browsers, browserKeys);
    return copy;
  }

  /** The split if some picks were taken off and others added. These scales stay as they are. */
  splitAfter({ taken = [], added = [] }: Partial<Record<'taken' | 'added', WeighedPick[]>>): Split {
    const copy = this.keepingOnly([...taken, ...added]);
    for (const pick of taken) copy.add(pick, -1);
    for (const pick of added) copy.add(pick);
    return copy.split;
  }
}
