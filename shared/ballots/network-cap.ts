// A season's rule: a network's ballots together weigh at most as much as a busy voter's.
import { detached } from '../platform/text.ts';
import { BrowserWeights } from './browser-weights.ts';
import type { BySide } from './choices.ts';
import { isVouched } from './networks.ts';

/** Among fewer networks than this, a class and its few visitors all count in full. */
export const NETWORKS_FOR_CAP = 10;
/**
 * A network's key changes each day, so a script that comes daily to a quiet season can itself be
 * the busiest tenth of the networks. It cannot so easily be half of them.
 */
const MOST_MEDIANS = 5;
/** Below this, the same pattern is more likely a class that votes on several days. */
const NETWORKS_FOR_MEDIAN = 40;

/** `a` and `b` are its competitors. */
interface KeyedBallot extends BySide<string> {
  fightId?: string;
  browserKey?: string | null;
  networkKey?: string | null;
}

/** How many networks have reached each size, for one way of counting their ballots. */
class Sizes {
  private readonly networks = new Map<number, number>();

  /** One network has grown by a ballot, to this size. */
  grow(size: number): void {
    const left = (this.networks.get(size - 1) ?? 0) - 1;
    if (left > 0) this.networks.set(size - 1, left);
    else this.networks.delete(size - 1);
    this.networks.set(size, (this.networks.get(size) ?? 0) + 1);
  }

  get cap(): number {
    const sizes = [...this.networks].sort(([one], [other]) => one - other);
    const total = sizes.reduce((sum, [, count]) => sum + count, 0);
    if (total < NETWORKS_FOR_CAP) return Infinity;
    const atDecile = (decile: number) => {
      let passed = 0;
      return sizes.find(([, count]) => 10 * (passed += count) >= decile * total)?.[0] ?? Infinity;
    };
    if (total < NETWORKS_FOR_MEDIAN) return atDecile(9);
    return Math.min(atDecile(9), MOST_MEDIANS * atDecile(5));
  }
}

/** What a ballot weighs, as of the last call of `reweigh`. */
export interface Weight {
  weight: number;
}

/** One network's counted ballots so far. */
interface Network extends Weight {
  /** False where they are vouched for, or are from before network keys. */
  isCapped: boolean;
  total: number;
  /** The most on one competitor. People are dealt their matchups, but a script can pass any by. */
  focus: number;
  byCompetitor: Map<number, number>;
}

/** A later ballot can change what earlier ones weigh, so each is given a weight that can change. */
export class NetworkCap {
  private readonly networks = new Map<string, Network>();
  private readonly competitors = new Map<string, number>();
  private readonly sizes = { total: new Sizes(), focus: new Sizes() };
  private caps = { total: Infinity, focus: Infinity };
  private readonly grown = new Set<Network>();
  private readonly browsers = new BrowserWeights();

  add(ballot: KeyedBallot): Weight {
    const { networkKey, browserKey } = ballot;
    if (networkKey) return this.count(ballot, networkKey, !isVouched(networkKey));
    // A season that was open before network keys takes its caps from its earlier voters too.
    if (networkKey !== undefined && browserKey) this.count(ballot, browserKey, false);
    return { weight: this.browsers.next(ballot) };
  }

  /** Brings every weight up to date, and says whether any has changed. */
  reweigh(): boolean {
    const caps = { total: this.sizes.total.cap, focus: this.sizes.focus.cap };
    const isSame = caps.total === this.caps.total && caps.focus === this.caps.focus;
    let changed = false;
    for (const network of isSame ? this.grown : this.networks.values()) {
      if (!network.isCapped) continue;
      const weight = Math.min(1, caps.total / network.total, caps.focus / network.focus);
      changed ||= weight !== network.weight;
      network.weight = weight;
    }
    this.caps = caps;
    this.grown.clear();
    return changed;
  }

  private count({ a, b }: KeyedBallot, key: string, isCapped: boolean): Network {
    let network = this.networks.get(key);
    if (!network) {
      network = { weight: 1, isCapped, total: 0, focus: 0, byCompetitor: new Map() };
      this.networks.set(detached(key), network);
    }
    this.sizes.total.grow(++network.total);
    const most = Math.max(this.countOn(network, a), this.countOn(network, b));
    if (most > network.focus) this.sizes.focus.grow(++network.focus);
    this.grown.add(network);
    return network;
  }

  private countOn({ byCompetitor }: Network, competitor: string): number {
    let number = this.competitors.get(competitor);
    if (number === undefined) {
      this.competitors.set(detached(competitor), (number = this.competitors.size));
    }
    const ballots = (byCompetitor.get(number) ?? 0) + 1;
    byCompetitor.set(number, ballots);
    return ballots;
  }
}
