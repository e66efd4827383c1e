import { Refusal } from '../protocol/errors.ts';
import { plainLine } from '../text.ts';
import type { RatedBallot } from './ballot.ts';
import type { FightTally } from './fights.ts';

/** Sums counted ballots per fight, by competitor, whichever column each was shown in. */
export class FightTallies {
  // Flat, since every ballot visits one of these at random.
  private readonly fights = new Map<string, { a: string; b: string; forA: number; forB: number }>();

  add({ fightId: id, a, b, choice }: RatedBallot): void {
    if (!id) throw new Refusal('invalid', 'the fights method needs a fight id on every ballot');
    let fight = this.fights.get(id);
    if (!fight) this.fights.set(id, (fight = { a, b, forA: 0, forB: 0 }));
    const inOrder = fight.a === a && fight.b === b;
    if (!inOrder && (fight.a !== b || fight.b !== a)) {
      const earlier = `fight "${id}" was between "${fight.a}" and "${fight.b}" earlier`;
      throw new Refusal('invalid', plainLine(`${earlier}, but here has "${a}" and "${b}"`));
    }
    if (choice === (inOrder ? 'a' : 'b')) fight.forA++;
    if (choice === (inOrder ? 'b' : 'a')) fight.forB++;
  }

  results(): FightTally[] {
    return [...this.fights].map(([id, { a, b, forA, forB }]) => ({
      id,
      competitors: { a, b },
      picks: { a: forA, b: forB },
    }));
  }
}
