import { expect, it } from 'vitest';
import { mulberry32 } from '../../shared/platform/random.ts';
import { MatchupChooser } from '../../shared/seasons/chooser.ts';

const NAMES = ['a', 'b', 'c', 'd'];
const matchups = NAMES.flatMap((first, at) =>
  NAMES.slice(at + 1).flatMap((second) =>
    ['x', 'y', 'z'].map((promptId) => ({ id: first + second + promptId, promptId, first, second })),
  ),
);
const rosterOf = (changes = {}) =>
  NAMES.map((competitor) => ({
    competitor,
    rating: 1500,
    rd: 65,
    decisive: 100,
    ...changes[competitor],
  }));

/** How often a new voter's first matchup has an id that matches. */
function shareOf(pattern, roster, judged = new Map()) {
  const [chooser, random] = [new MatchupChooser(matchups), mulberry32(1)];
  const ids = Array.from(
    { length: 500 },
    () => chooser.choose({ roster, judged }, new Set(), random).id,
  );
  return ids.filter((id) => pattern.test(id)).length / ids.length;
}

it('gives a voter each matchup once, with the fewest outputs that they have seen named', () => {
  for (let seed = 1; seed <= 20; seed++) {
    const [chooser, random] = [new MatchupChooser(matchups), mulberry32(seed)];
    const [shown, named] = [new Set(), new Set()];
    const outputsOf = ({ first, second, promptId }) => [first + promptId, second + promptId];
    const known = (matchup) => outputsOf(matchup).filter((output) => named.has(output)).length;
    while (shown.size < matchups.length) {
      const left = matchups.filter(({ id }) => !shown.has(id));
      const matchup = chooser.choose({ roster: rosterOf(), judged: new Map() }, shown, random);
      expect(left).toContain(matchup);
      expect(known(matchup)).toBe(Math.min(...left.map(known)));
      shown.add(matchup.id);
      for (const output of outputsOf(matchup)) named.add(output);
    }
    expect(
      chooser.choose({ roster: rosterOf(), judged: new Map() }, shown, random),
    ).toBeUndefined();
  }
});

it('favours the least seen, the closest and the least seen prompt, and rules out no pair', () => {
  expect(shareOf(/d/, rosterOf())).toBeCloseTo(0.5, 1);
  expect(shareOf(/d/, rosterOf({ d: { decisive: 40 } }))).toBeGreaterThan(0.9);

  const twoLeagues = rosterOf({ c: { rating: 2000 }, d: { rating: 2000 } });
  expect(shareOf(/ab|cd/, twoLeagues)).toBeGreaterThan(0.9);
  expect(shareOf(/ab|cd/, twoLeagues)).toBeLessThan(1);

  const judged = new Map(matchups.map(({ id, promptId }) => [id, promptId === 'z' ? 0 : 2]));
  expect(shareOf(/z/, rosterOf(), judged)).toBe(1);
});
