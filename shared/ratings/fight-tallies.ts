import { Scales } from '../ballots/weights.ts';
import { Refusal } from '../platform/errors.ts';
import { plainLine } from '../platform/text.ts';
import type { RatedBallot } from './ballot.ts';
import type { FightTally } from './fights.ts';

interface Fight {
  a: string;
  b: string;
  forA: number;
  forB: number;
  scales?: Scales;
}

/** Sums counted ballots per fight, by competitor, whichever column each was shown in. */
export class FightTallies {
  // Flat, since every ballot visits one of these at random.
  private readonly fights = new Map<string, Fight>();

  add({ fightId: id, a, b, choice, networkKey, browserKey }: RatedBallot): void {
    if (!id) throw new Refusal('invalid', 'the fights method needs a fight id on every ballot');
    let fight = this.fights.get(id);
    if (!fight) this.fights.set(id, (fight = { a, b, forA: 0, forB: 0 }));
    const inOrder = fight.a === a && fight.b === b;
    if (!inOrder && (fight.a !== b || fight.b !== a)) {
      const earlier = `fight "${id}" was between "${fight.a}" and "${fight.b}" earlier`;
      throw new Refusal('invalid', plainLine(`${earlier}, but here has "${a}" and "${b}"`));
    }
    if (choice !== 'a' && choice !== 'b') return;
    const side = (choice === 'a') === inOrder ? 'a' : 'b';
    // A file without keys pays nothing for them.
    if (networkKey || browserKey) fight.scales ??= new Scales({ a: fight.forA, b: fight.forB });
    fight.scales?.add({ side, networkKey, browserKey });
    if (side === 'a') fight.forA++;
    else fight.forB++;
  }

  results(): FightTally[] {
    return [...this.fights].map(([id, { a, b, forA, forB, scales }]) => ({
      id,
      competitors: { a, b },
      picks: { a: forA, b: forB },
      weights: scales?.split.weights,
    }));
  }
}
