import { isVouched } from '../ballots/networks.ts';
import { Scales } from '../ballots/weights.ts';
import { Refusal } from '../platform/errors.ts';
import { IntegerRows } from '../platform/integer-rows.ts';
import { Numbering } from '../platform/numbering.ts';
import { plainLine } from '../platform/text.ts';
import type { RatedBallot } from './ballot.ts';
import type { FightTally } from './fights.ts';

interface Fight {
  a: string;
  b: string;
  forA: number;
  forB: number;
  /** The row of its latest pick that has a key. */
  latest: number;
}

/** A row has the pick's side, its key, and the row of its fight's pick before it. */
const [IS_FOR_A, KEY, EARLIER] = [0, 1, 2] as const;
const NO_ROW = -1;

/** Sums counted ballots per fight, by competitor, whichever column each was shown in. */
export class FightTallies {
  // Flat, since every ballot visits one of these at random.
  private readonly fights = new Map<string, Fight>();
  // A file without keys pays nothing for these.
  private readonly keyed = new IntegerRows();
  private readonly keys = new Numbering();

  add({ fightId: id, a, b, choice, networkKey, browserKey }: RatedBallot): void {
    if (!id) throw new Refusal('invalid', 'the fights method needs a fight id on every ballot');
    let fight = this.fights.get(id);
    if (!fight) this.fights.set(id, (fight = { a, b, forA: 0, forB: 0, latest: NO_ROW }));
    const inOrder = fight.a === a && fight.b === b;
    if (!inOrder && (fight.a !== b || fight.b !== a)) {
      const earlier = `fight "${id}" was between "${fight.a}" and "${fight.b}" earlier`;
      throw new Refusal('invalid', plainLine(`${earlier}, but here has "${a}" and "${b}"`));
    }
    if (choice !== 'a' && choice !== 'b') return;
    const isForA = (choice === 'a') === inOrder;
    if (isForA) fight.forA++;
    else fight.forB++;
    if (!networkKey && !browserKey) return;
    fight.latest = this.keyed.push(
      Number(isForA),
      this.keyOf(networkKey, browserKey),
      fight.latest,
    );
  }

  results(): FightTally[] {
    return [...this.fights].map(([id, fight]) => ({
      id,
      competitors: { a: fight.a, b: fight.b },
      picks: { a: fight.forA, b: fight.forB },
      weights: this.weightsOf(fight),
    }));
  }

  /** A network's number, or a browser's below 0. A vouched pick is a network by itself. */
  private keyOf(network: RatedBallot['networkKey'], browser: RatedBallot['browserKey']): number {
    if (!network) return -this.keys.numberOf(browser ?? '');
    return this.keys.numberOf(network, isVouched(network) ? String(this.keyed.length) : undefined);
  }

  /** One fight's scales at a time, since they take ten times the memory of its rows. */
  private weightsOf({ forA, forB, latest }: Fight) {
    if (latest === NO_ROW) return undefined;
    const { keyed } = this;
    const scales = new Scales({ a: forA, b: forB });
    for (let row = latest; row !== NO_ROW; row = keyed.at(row, EARLIER)) {
      const side = keyed.at(row, IS_FOR_A) ? 'a' : 'b';
      const key = keyed.at(row, KEY);
      // The scales began with every pick as if it had no key.
      scales.add({ side }, -1);
      scales.add(key > 0 ? { side, networkKey: key } : { side, browserKey: -key });
    }
    return scales.split.weights;
  }
}
