import type { Weight } from '../ballots/network-cap.ts';
import { detached } from '../platform/text.ts';
import type { RatedBallot } from './ballot.ts';

type HeldBallot = RatedBallot & { weighs: Weight };

/** Ballots that wait for their final weights. */
export class HeldBallots {
  readonly all: HeldBallot[] = [];
  private readonly texts = new Map<string, string>();

  /** A file's reader shares its other texts between ballots already. */
  add(ballot: RatedBallot, weighs: Weight): void {
    const { a, b, choice, share, fightId, measures, promptId, category } = ballot;
    const voterKey = ballot.voterKey && this.shared(ballot.voterKey);
    this.all.push({ a, b, choice, share, fightId, voterKey, measures, promptId, category, weighs });
  }

  /** One copy of a text for all the ballots that have it. */
  shared(text: string): string {
    let kept = this.texts.get(text);
    if (kept === undefined) this.texts.set((kept = detached(text)), kept);
    return kept;
  }
}
