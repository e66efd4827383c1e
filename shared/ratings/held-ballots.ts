import type { Weight } from '../ballots/network-cap.ts';
import { detached } from '../platform/text.ts';
import type { RatedBallot } from './ballot.ts';

export type HeldBallot = RatedBallot & { weighs: Weight };

/** Ballots that wait for their final weights. Each text is kept once, apart from its source. */
export class HeldBallots {
  readonly all: HeldBallot[] = [];
  private readonly texts = new Map<string, string>();

  add(ballot: RatedBallot, weighs: Weight): void {
    const { choice, share, measures } = ballot;
    this.all.push({
      a: this.kept(ballot.a),
      b: this.kept(ballot.b),
      choice,
      share,
      fightId: ballot.fightId && this.kept(ballot.fightId),
      voterKey: ballot.voterKey && this.kept(ballot.voterKey),
      measures,
      promptId: ballot.promptId && this.kept(ballot.promptId),
      category: ballot.category && this.kept(ballot.category),
      weighs,
    });
  }

  private kept(text: string): string {
    let kept = this.texts.get(text);
    if (kept === undefined) this.texts.set((kept = detached(text)), kept);
    return kept;
  }
}
