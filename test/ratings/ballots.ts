import fc from 'fast-check';

export const NAMES = ['alder', 'birch', 'cedar', 'damson', '__proto__'];

/** Enough on each pair for some fights to settle. */
export const anyBallots = fc.array(
  fc
    .record({
      pair: fc.shuffledSubarray(NAMES, { minLength: 2, maxLength: 2 }),
      choice: fc.constantFrom('a', 'a', 'b', 'b', 'tie', 'both_bad'),
    })
    .map(({ pair: [a, b], choice }) => ({ a, b, choice, fightId: [a, b].sort().join() })),
  { maxLength: 300, size: 'max' },
);

export function holds(...property) {
  fc.assert(fc.property(...property), { seed: 1, numRuns: 25 });
}
