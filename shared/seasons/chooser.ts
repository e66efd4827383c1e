import type { Random } from '../platform/random.ts';
import { pairWeights, type Form } from './pair-weights.ts';
import { slotOf } from './plan.ts';

/** A prompt and an unordered pair of competitors. Its id is the `fight_id` of its ballots. */
export interface Matchup {
  id: string;
  promptId: string;
  first: string;
  second: string;
}

interface Entry {
  matchup: Matchup;
  outputs: [string, string];
}

/** What the draw knows of the voting so far. It is weighed, or a script could steer the crowd. */
export interface Progress {
  roster: readonly Form[];
  /** By matchup id, what its ballots weigh together. */
  judged: ReadonlyMap<string, number>;
}

/**
 * Picks what a voter sees next: outputs that are new to them before all else, then the least seen
 * and closest competitors, then their least seen prompt. The pair is drawn by weight and not
 * taken from the top, or the public standings would tell a voter who is on screen.
 */
export class MatchupChooser {
  private readonly playing = new Set<string>();
  private readonly entries = new Map<string, Entry>();
  private readonly pairs = new Map<string, { first: string; second: string; entries: Entry[] }>();

  constructor(matchups: readonly Matchup[]) {
    for (const matchup of matchups) {
      const { first, second, promptId } = matchup;
      const output = (competitor: string) => slotOf({ competitor, promptId });
      const entry: Entry = { matchup, outputs: [output(first), output(second)] };
      const pair = this.pairs.get(`${first} ${second}`) ?? { first, second, entries: [] };
      pair.entries.push(entry);
      this.pairs.set(`${first} ${second}`, pair);
      this.entries.set(matchup.id, entry);
      this.playing.add(first).add(second);
    }
  }

  /** `shown` holds the ids of this voter's matchups today. Undefined once they have had them all. */
  choose(
    { roster, judged }: Progress,
    shown: ReadonlySet<string>,
    random: Random,
  ): Matchup | undefined {
    const named = new Set([...shown].flatMap((id) => this.entries.get(id)?.outputs ?? []));
    let best = { matchup: undefined as Matchup | undefined, known: Infinity, seen: Infinity };
    for (const entries of this.pairsInDrawnOrder(roster, random)) {
      const knownBefore = best.known;
      for (const { matchup, outputs } of entries) {
        const known = Number(named.has(outputs[0])) + Number(named.has(outputs[1]));
        if (known >= knownBefore || known > best.known || shown.has(matchup.id)) continue;
        // The noise spreads voters who ask at the same moment over several prompts.
        const seen = (judged.get(matchup.id) ?? 0) + 2 * random();
        if (known < best.known || seen < best.seen) best = { matchup, known, seen };
      }
      if (best.known === 0) break;
    }
    return best.matchup;
  }

  private pairsInDrawnOrder(roster: readonly Form[], random: Random): Entry[][] {
    const weightOf = pairWeights(roster.filter(({ competitor }) => this.playing.has(competitor)));
    return [...this.pairs.values()]
      .map(({ first, second, entries }) => ({
        entries,
        turn: -Math.log(1 - random()) / weightOf(first, second),
      }))
      .sort((one, other) => one.turn - other.turn)
      .map(({ entries }) => entries);
  }
}
