// The ways in which published files say who won.
import type { Choice } from '../../shared/ballots/choices.ts';
import type { RatedBallot } from '../../shared/ratings/ballot.ts';
import { keyword } from '../../shared/ratings/cells.ts';
import { flagOf, labelOf, numberOf, remembered, textOf } from './ballot-cells.ts';
import { quoted, refuse, SIDE_SPELLINGS, type Header } from './ballot-header.ts';

type Outcome = Pick<RatedBallot, 'choice' | 'share'>;

export interface ChoiceReader {
  columns: number[];
  read: (cells: string[], a: string, b: string) => Outcome;
}

const CHOICE_WORDS: Record<Choice, string[]> = {
  a: ['a'],
  b: ['b'],
  tie: ['tie', 'draw', 'tie (inconsistent)', 'both good', 'tie (both good)'],
  both_bad: ['both bad', 'tie (both bad)', 'tie (all bad)'],
};

const FLAG_COLUMNS = { winner_model_a: 'a', winner_model_b: 'b', winner_tie: 'tie' } as const;

function choiceWords(header: Header): Map<string, Choice> {
  const words = new Map<string, Choice>();
  for (const [choice, spellings] of Object.entries(CHOICE_WORDS)) {
    for (const spelling of spellings) words.set(keyword(spelling), choice as Choice);
  }
  // With both `model_a` and `left` columns, "left" need not mean A.
  const [used = SIDE_SPELLINGS[0], ...unused] = header.sides;
  for (const sides of SIDE_SPELLINGS.filter((spelling) => !unused.includes(spelling))) {
    words.set(keyword(sides.a), 'a').set(keyword(sides.b), 'b');
  }
  return words.set(keyword(header.nameOf(used.a)), 'a').set(keyword(header.nameOf(used.b)), 'b');
}

/** AlpacaEval's scale runs from 1, for the first output, to 2. Its early files have 0 for a tie. */
function preferred(cell: string): Outcome | null {
  const value = numberOf(cell);
  if (value === 0 || value === 1.5) return { choice: 'tie' };
  if (!(value >= 1 && value <= 2)) return null;
  return { choice: value < 1.5 ? 'a' : 'b', share: value % 1 === 0 ? undefined : 2 - value };
}

function fromFlags(header: Header): ChoiceReader {
  const flags = Object.entries(FLAG_COLUMNS)
    .filter(([name, choice]) => choice !== 'tie' || header.has(name))
    .map(([name, choice]) => ({
      choice,
      column: header.required(name),
      isSet: remembered((cell) => flagOf(name, cell, false)),
    }));
  return {
    columns: flags.map(({ column }) => column),
    read(cells) {
      const [set, another] = flags.filter(({ column, isSet }) => isSet(cells[column]));
      if (set && !another) return set;
      return refuse(`exactly one of ${Object.keys(FLAG_COLUMNS).join(', ')} must be 1`);
    },
  };
}

export function choiceReader(header: Header, labels: Record<string, Choice> = {}): ChoiceReader {
  const layout = header.choice ?? 'choice';
  if (layout === 'winner_model_a') return fromFlags(header);
  const [column, name] = [header.column(layout), header.nameOf(layout)];
  const words = choiceWords(header);
  const given = new Map(Object.entries(labels).map(([label, choice]) => [labelOf(label), choice]));
  const outcomeOf = remembered((cell): (Outcome & { isGiven?: boolean }) | null => {
    const choice = given.get(labelOf(cell)) ?? words.get(keyword(cell));
    if (choice) return { choice, isGiven: given.has(labelOf(cell)) };
    return layout === 'preference' ? preferred(cell) : null;
  });
  const sides = header.sides[0] ?? SIDE_SPELLINGS[0];
  const allowed =
    layout === 'preference'
      ? 'from 1 to 2'
      : `a (or ${header.nameOf(sides.a)}), b (or ${header.nameOf(sides.b)}), tie or both_bad`;
  const mayHoldNames = keyword(name) !== 'choice' && layout !== 'preference';

  function read(cells: string[], a: string, b: string): Outcome {
    const cell = cells[column] ?? '';
    const outcome = outcomeOf(cell);
    if (!outcome) {
      const winner = mayHoldNames && textOf(cell);
      if (winner === a || winner === b) return { choice: winner === a ? 'a' : 'b' };
      const advice = `, but must be ${allowed}. Use --label to say what it means`;
      if (!cell.trim()) header.refuseEmpty(layout, advice);
      refuse(`${name} is ${quoted(cell)}${advice}`);
    }
    // Competitors may be called A and B.
    const loser = outcome.choice === 'a' ? b : outcome.choice === 'b' ? a : undefined;
    if (mayHoldNames && !outcome.isGiven && cell.trim() === loser) {
      const advice = `If it means the column, rename ${name} to choice`;
      refuse(
        `${name} is ${quoted(cell)}, which is one column and the name in the other. ${advice}`,
      );
    }
    return outcome;
  }
  return { columns: [column], read };
}
