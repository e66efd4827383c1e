import { describe, expect, it } from 'vitest';
import { mulberry32 } from '../../shared/platform/random.ts';
import { controlFights } from '../../shared/ratings/controlled.ts';
import { rateFights } from '../../shared/ratings/fights.ts';
import {
  coverage,
  heldIn,
  heldInDuels,
  separations,
  simulateSizedDuels,
  simulateVotes,
  studyOf,
  swaps,
} from './simulation.ts';

const repeated = (count, ballot) => Array(count).fill({ a: 'x', b: 'y', ...ballot });

describe('the intervals of bradley-terry', () => {
  it("are the textbook's for two competitors", () => {
    const ballots = [...repeated(3000, { choice: 'a' }), ...repeated(1000, { choice: 'b' })];
    const [{ rating, high }] = studyOf(ballots).findings().standings;
    // The log-odds have variance 1/wins + 1/losses, and each rating is half of them.
    const margin = (1.96 * Math.sqrt(1 / 3000 + 1 / 1000) * 200) / Math.LN10;
    expect(high - rating).toBeCloseTo(margin, 1);
  });

  it.each([
    ['lone votes and ties', { fights: 500, ties: 0.3 }, false],
    ['votes in fights', { fights: 100, votes: 15, luck: 1 }, true],
    ['voters with tastes', { fights: 2000, voters: 20, taste: 1 }, true],
  ])('hold the truth 93 to 97 times in 100, for %s', (_name, arena, isClustered) => {
    const { intervals, ranks } = coverage(arena, 200);
    expect(intervals).toBeGreaterThanOrEqual(0.93);
    expect(intervals).toBeLessThanOrEqual(0.97);
    expect(ranks).toBeGreaterThan(0.95);
    expect(coverage(arena, 40, { clusters: [] }).intervals < 0.88).toBe(isClustered);
  });

  it('are much the same when a great many voters are pooled', () => {
    const { ballots } = simulateVotes({ fights: 70_000, voters: 5000, taste: 1 }, mulberry32(1));
    const [pooled, exact] = [{}, { clusters: ['voter'] }].map((own) =>
      studyOf(ballots, own).findings(),
    );
    const width = ({ standings }) => standings.reduce((sum, { low, high }) => sum + high - low, 0);
    expect([pooled, exact].map(({ clusters }) => clusters[0].pooled)).toEqual([true, false]);
    expect(Math.abs(width(pooled) / width(exact) - 1)).toBeLessThan(0.1);
  });

  it('do not cluster by a single judge', () => {
    const { ballots } = simulateVotes({ fights: 500 }, mulberry32(1));
    const judged = studyOf(ballots.map((own) => ({ ...own, voterKey: 'judge' }))).findings();
    expect(judged.clusters).toMatchObject([{ by: 'voter', count: 1, used: false }]);
    expect(judged.standings).toEqual(studyOf(ballots).findings().standings);
  });
});

describe('neighbours', () => {
  it('are apart about half the time after the votes that they were said to need', () => {
    expect(Math.abs(separations({ fights: 600 }, 30, 1) - 0.5)).toBeLessThan(0.12);
    expect(separations({ fights: 600 }, 10, 4)).toBeGreaterThan(0.85);
  });

  it('swap after about the drops that were estimated, as refitting shows', () => {
    const pairs = swaps({ fights: 600 }, 10);
    const close = pairs.filter(({ estimate, actual }) => Math.abs(estimate - actual) <= 1);
    expect(close.length / pairs.length).toBeGreaterThan(0.85);
  });

  it('swap when one more than the lead is dropped, if they met nobody else', () => {
    const ballots = [...repeated(12, { choice: 'a' }), ...repeated(8, { choice: 'b' })];
    const { neighbours } = studyOf(ballots).findings({ neighbours: true });
    expect(neighbours).toMatchObject([{ above: 'x', below: 'y', dropsToSwap: 5 }]);
  });
});

describe('controls', () => {
  const errorOf = (standings, truth, field) =>
    heldIn([{ truth, standings: standings.map((own) => ({ ...own, rating: own[field] })) }]).error;

  it('recover a planted bias, and the ratings without it', () => {
    const { truth, ballots } = simulateVotes(
      { fights: 30_000, length: 200, left: 30 },
      mulberry32(1),
    );
    const { standings, biases } = studyOf(ballots, { controls: ['length'] }).findings();
    expect(biases).toMatchObject([
      { name: 'length', effect: expect.closeTo(200, -1.5) },
      { name: 'left', effect: expect.closeTo(30, -1) },
    ]);
    expect(errorOf(standings, truth, 'rating')).toBeLessThan(6);
    expect(errorOf(standings, truth, 'plainRating')).toBeGreaterThan(25);
  });

  it('give no effect for a side that one competitor always had', () => {
    const ballots = [...repeated(12, { choice: 'a' }), ...repeated(8, { choice: 'b' })];
    const { standings, biases } = studyOf(ballots, { side: true }).findings();
    expect(biases).toEqual([{ name: 'left', effect: null, low: null, high: null }]);
    expect(standings[0].rating).toBeCloseTo(1000 + 200 * Math.log10(12 / 8), 6);
  });

  it('refuse a measure that foretells every vote', () => {
    const longer = (choice) => ({ choice, measures: { length: { a: 1, b: 1, [choice]: 2 } } });
    const ballots = [...repeated(5, longer('a')), ...repeated(5, longer('b'))];
    expect(() => studyOf(ballots, { controls: ['length'] }).findings()).toThrow(
      'No finite effects',
    );
  });

  it.each([0, 200])('recover a bias of %i from duels, whatever the prior', (bias) => {
    const { truth, tallies } = simulateSizedDuels(8, 600, bias, mulberry32(1));
    const [full, light] = ['full', 'light'].map((prior) => controlFights(tallies, prior));
    expect(full.biases).toEqual(light.biases);
    expect(full.biases).toMatchObject([
      { name: 'blocks', effect: expect.closeTo(bias, -1.5) },
      { name: 'left', effect: expect.closeTo(0, -1) },
    ]);
    expect(errorOf(light.standings, truth, 'rating')).toBeLessThan(6);
    const [{ competitor, rating }] = rateFights(tallies, 'full');
    expect(full.standings.find((own) => own.competitor === competitor).plainRating).toBe(rating);
  });

  it('do not blame size for what a few duels owe to strength', () => {
    const random = mulberry32(1);
    const found = Array.from({ length: 100 }, () => {
      return controlFights(simulateSizedDuels(12, 90, 0, random).tallies, 'full').biases[0];
    });
    expect(found.filter(({ low, high }) => low <= 0 && high >= 0).length).toBeGreaterThan(89);
  });

  it('say how many more fights they need', () => {
    const { tallies } = simulateSizedDuels(2, 5, 0, mulberry32(1));
    expect(controlFights(tallies, 'full').cause).toBe('That takes at least 3 more settled fights.');
  });
});

describe("the leaderboard's bars and ranks", () => {
  it.each([
    [{ models: 12, fights: 30 }, 100],
    [{ models: 2, fights: 10 }, 600],
    [{ models: 6, fights: 30, picks: 10 }, 200],
    // Models this far apart are pulled in by more than their fights stray.
    [{ models: 12, fights: 200, spread: 300 }, 100],
  ])('hold the truth as often as they say in %o', (arena, runs) => {
    const { intervals, ranks } = heldInDuels(arena, runs, { seed: 7 });
    expect(intervals).toBeGreaterThanOrEqual(0.92);
    expect(intervals).toBeLessThanOrEqual(0.98);
    expect(ranks).toBeGreaterThanOrEqual(0.9);
  });

  it('rule out some places', () => {
    expect(heldInDuels({ models: 12, fights: 90 }, 20, { seed: 7 }).places).toBeLessThan(7);
  });
});
