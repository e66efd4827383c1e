import { Refusal } from '../protocol/errors.ts';
import { plainLine } from '../text.ts';
import type { RatedBallot } from './ballot.ts';
import type { FightTally } from './fights.ts';

/** Sums counted ballots per fight, by competitor, whichever column each was shown in. */
export class FightTallies {
  private readonly fights = new Map<string, FightTally>();

  add({ fightId: id, a, b, choice }: RatedBallot): void {
    if (!id) throw new Refusal('invalid', 'the fights method needs a fight id on every ballot');
    let fight = this.fights.get(id);
    if (!fight) this.fights.set(id, (fight = { id, competitors: { a, b }, picks: { a: 0, b: 0 } }));
    const { competitors, picks } = fight;
    const inOrder = competitors.a === a && competitors.b === b;
    if (!inOrder && (competitors.a !== b || competitors.b !== a)) {
      const earlier = `fight "${id}" was between "${competitors.a}" and "${competitors.b}" earlier`;
      throw new Refusal('invalid', plainLine(`${earlier}, but here has "${a}" and "${b}"`));
    }
    if (choice === 'a' || choice === 'b') picks[inOrder === (choice === 'a') ? 'a' : 'b']++;
  }

  results(): FightTally[] {
    return [...this.fights.values()];
  }
}
