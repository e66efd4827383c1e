import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { Glicko2Table, pValues, rate } from '../../server/ratings/index.ts';
import { afterPeriod } from '../../shared/ratings/glicko2-period.ts';
import { placed } from '../../shared/ratings/glicko2-places.ts';
import { pValue } from '../../shared/ratings/p-values.ts';
import { anyBallots, holds } from './ballots.ts';

const VOTES = { volatility: 0.06, wins: 100, losses: 100, ties: 0, bothBad: 0, coverage: 1 };
const record = (rating, more) => ({
  competitor: `at ${rating}`,
  rating,
  rd: 60,
  ...VOTES,
  ...more,
});

function tableOf(ballots) {
  const table = new Glicko2Table();
  for (const ballot of ballots) table.add(ballot);
  return table;
}

// The figures are those of Mark Glickman's "Example of the Glicko-2 system".
it("gives Glickman's worked example", () => {
  const games = [
    { opponent: { rating: 1400, rd: 30 }, score: 1 },
    { opponent: { rating: 1550, rd: 100 }, score: 0 },
    { opponent: { rating: 1700, rd: 300 }, score: 0 },
  ];
  expect(afterPeriod({ rating: 1500, rd: 200, volatility: 0.06 }, games)).toEqual({
    rating: expect.closeTo(1464.06, 1),
    rd: expect.closeTo(151.52, 1),
    volatility: expect.closeTo(0.05999, 4),
  });
});

describe('the table', () => {
  const inCategories = (ballots) =>
    ballots.map((ballot, at) => ({ ...ballot, category: `c${at % 2}`, promptId: `p${at % 7}` }));

  it("rates a category from that category's ballots alone", () => {
    holds(anyBallots.map(inCategories), (ballots) => {
      const own = ballots.filter(({ category }) => category === 'c1');
      expect(tableOf(ballots).category('c1').standings()).toEqual(rate(own, 'glicko2'));
    });
  });

  it('tallies both_bad and ties for both, and covers a prompt only by a decisive vote', () => {
    const ballots = ['both_bad', 'tie', 'a', 'a'].map((choice) => ({
      a: 'x',
      b: 'y',
      choice,
      promptId: choice,
    }));
    const shared = {
      ties: 1,
      bothBad: 1,
      decisive: 2,
      coverage: 1 / 3,
      tier: 'unranked',
      place: null,
    };
    expect(rate(ballots, 'glicko2', { roster: ['idle'] })).toMatchObject([
      { competitor: 'x', wins: 2, losses: 0, ...shared },
      { competitor: 'y', wins: 0, losses: 2, ...shared },
      { competitor: 'idle', rating: 1500, rd: 350, conservative: 800 },
    ]);
  });
});

describe('tiers', () => {
  it.each([
    [{ wins: 40, losses: 40, rd: 90 }, 'provisional'],
    [{ wins: 40, losses: 39, ties: 500 }, 'unranked'],
    [{ rd: 90.01 }, 'unranked'],
    [{ coverage: 9 / 10 }, 'stable'],
    [{ coverage: 0.89 }, 'provisional'],
    [{ losses: 99 }, 'provisional'],
    [{ rd: 60.01 }, 'provisional'],
    [{ rd: 65 }, 'stable', 65],
  ])('%j is %s', (figures, tier, stableRd) => {
    expect(placed([record(1500, figures)], stableRd)[0].tier).toBe(tier);
  });
});

describe('technical draws', () => {
  it('gives the two-sided p-value of every pair', () => {
    const pairs = pValues([record(1598, { rd: 30 }), record(1500, { rd: 40 }), record(1500)]);
    expect(pairs.map(({ p }) => p.toFixed(4))).toEqual(['0.0500', '0.1440', '1.0000']);
  });

  it('breaks a chain of near-ties, and gives the unranked no place', () => {
    // Neighbours are 100 apart, and 167 is significant.
    const chain = [1700, 1600, 1500, 1400, 1300].map((rating) => record(rating));
    const standings = placed([record(2500, { wins: 1, losses: 0 }), ...chain]);
    expect(standings.map(({ place }) => place)).toEqual([1, 1, 3, 3, 5, null]);
  });

  it('never shares a place across a significant gap, nor opens one without', () => {
    const anyRecord = fc
      .tuple(fc.integer({ min: 1200, max: 1800 }), fc.integer({ min: 30, max: 90 }))
      .map(([rating, rd]) => record(rating, { rd }));
    holds(fc.array(anyRecord, { minLength: 2, maxLength: 20, size: 'max' }), (records) => {
      const standings = placed(records);
      standings.slice(1).forEach((standing, before) => {
        const above = standings[before];
        const group = standings.slice(above.place - 1, before + 1);
        const joins = group.every((member) => pValue(member, standing) >= 0.05);
        expect(standing.place).toBe(joins ? above.place : before + 2);
        expect(standing.conservative).toBeLessThanOrEqual(above.conservative);
      });
    });
  });
});
