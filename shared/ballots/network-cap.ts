// A season's rule: a network's ballots together weigh at most as much as a busy voter's.
import { IntegerRows } from '../platform/integer-rows.ts';
import { numberIn } from '../platform/key-index.ts';
import { Numbering } from '../platform/numbering.ts';
import { BrowserCounts, nthWeight } from './browser-weights.ts';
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

  /** One network has grown. A new one had the size 0. */
  move(from: number, to: number): void {
    const left = (this.networks.get(from) ?? 0) - 1;
    if (left > 0) this.networks.set(from, left);
    else this.networks.delete(from);
    this.networks.set(to, (this.networks.get(to) ?? 0) + 1);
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

/** One network's counted ballots. Its sizes are as of the last `reweigh`. */
interface Network {
  /** False where they are vouched for, or are from before network keys. */
  isCapped: boolean;
  hasGrown: boolean;
  /** The row of its latest ballot. */
  latest: number;
  total: number;
  /** The most on one competitor. People are dealt their matchups, but a script can pass any by. */
  focus: number;
}

type Caps = Pick<Network, 'total' | 'focus'>;

const weightUnder = (caps: Caps, { isCapped, total, focus }: Network) =>
  isCapped ? Math.min(1, caps.total / total, caps.focus / focus) : 1;

const countOn = (counts: Int32Array, competitor: number) =>
  (counts[competitor] = (counts[competitor] ?? 0) + 1);

/** A ballot's row has its competitors' numbers, and the row of its network's ballot before it. */
const [FIRST, SECOND, EARLIER] = [0, 1, 2] as const;
const NO_ROW = -1;

/** A later ballot can change what earlier ones weigh, so each is given a say, whose weight can change. */
export class NetworkCap {
  private readonly keys = new Numbering();
  private readonly networks: Network[] = [];
  private readonly ballots = new IntegerRows();
  private readonly competitors = new Map<string, number>();
  private readonly sizes = { total: new Sizes(), focus: new Sizes() };
  private caps = { total: Infinity, focus: Infinity };
  /** How many networks there were at the last `reweigh`. */
  private weighed = 0;
  private readonly grown: Network[] = [];
  private readonly browsers = new BrowserCounts();

  /** Gives the ballot's say: its network's number, or below 0 its place among its browser's ballots. */
  add(ballot: KeyedBallot): number {
    const { networkKey, browserKey } = ballot;
    if (networkKey) return this.count(ballot, networkKey, true);
    // A season that was open before network keys takes its caps from its earlier voters too.
    if (networkKey !== undefined && browserKey) this.count(ballot, browserKey, false);
    return -this.browsers.next(ballot);
  }

  /** As of the last `reweigh`. */
  weightOf(say: number): number {
    const network = say < 0 ? undefined : this.networks[say];
    return network ? weightUnder(this.caps, network) : nthWeight(-say);
  }

  /** Brings every weight up to date, and says whether one that it gave before has changed. */
  reweigh(): boolean {
    const { caps: earlierCaps, sizes } = this;
    const earlierWeights = new Map<Network, number>();
    const counts = new Int32Array(this.competitors.size);
    const hadNetworks = this.weighed;
    for (const network of this.grown.splice(0)) {
      if (network.total > 0) earlierWeights.set(network, weightUnder(earlierCaps, network));
      this.measure(network, counts);
    }
    const caps = (this.caps = { total: sizes.total.cap, focus: sizes.focus.cap });
    this.weighed = this.networks.length;
    const isSame = caps.total === earlierCaps.total && caps.focus === earlierCaps.focus;
    return (isSame ? [...earlierWeights.keys()] : this.networks.slice(0, hadNetworks)).some(
      (network) =>
        weightUnder(caps, network) !==
        (earlierWeights.get(network) ?? weightUnder(earlierCaps, network)),
    );
  }

  private count({ a, b }: KeyedBallot, key: string, mayBeCapped: boolean): number {
    const { competitors } = this;
    const number = this.keys.numberOf(key) - 1;
    const network = (this.networks[number] ??= {
      isCapped: mayBeCapped && !isVouched(key),
      hasGrown: false,
      latest: NO_ROW,
      total: 0,
      focus: 0,
    });
    network.latest = this.ballots.push(
      numberIn(competitors, a),
      numberIn(competitors, b),
      network.latest,
    );
    if (!network.hasGrown) this.grown.push(network);
    network.hasGrown = true;
    return number;
  }

  /** `counts` has a 0 for each competitor, and is left so. */
  private measure(network: Network, counts: Int32Array): void {
    const { ballots, sizes } = this;
    let total = 0;
    let focus = 0;
    for (let row = network.latest; row !== NO_ROW; row = ballots.at(row, EARLIER), total++) {
      const first = countOn(counts, ballots.at(row, FIRST));
      focus = Math.max(focus, first, countOn(counts, ballots.at(row, SECOND)));
    }
    for (let row = network.latest; row !== NO_ROW; row = ballots.at(row, EARLIER)) {
      counts[ballots.at(row, FIRST)] = counts[ballots.at(row, SECOND)] = 0;
    }
    sizes.total.move(network.total, total);
    sizes.focus.move(network.focus, focus);
    network.total = total;
    network.focus = focus;
    network.hasGrown = false;
  }
}
