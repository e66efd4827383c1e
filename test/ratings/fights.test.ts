import { describe, expect, it } from 'vitest';
import { mulberry32 } from '../../shared/platform/random.ts';
import { withPlaces } from '../../shared/ratings/fight-places.ts';
import { rateFights } from '../../shared/ratings/fights.ts';

const fight = (id, first, second, a, b) => ({
  id,
  competitors: { a: first, b: second },
  picks: { a, b },
});

describe('the fights method', () => {
  it('resamples with the published stream', () => {
    const random = mulberry32(1);
    expect([random(), random()]).toEqual([0.6270739405881613, 0.002735721180215478]);
  });

  it('counts a fight once however many voted, beside one even pseudo-fight', () => {
    // 0.75 + 0.5 wins against 0.25 + 0.5.
    const lead = 200 * Math.log10(1.25 / 0.75);
    for (const scale of [3, 3000]) {
      const [first, second] = rateFights([fight('f', 'x', 'y', 3 * scale, scale)]);
      expect(first.rating).toBeCloseTo(1000 + lead, 5);
      expect(second.rating).toBeCloseTo(1000 - lead, 5);
    }
  });

  it('rates nobody on fights with under ten picks or an even split', () => {
    expect(rateFights([fight('f', 'x', 'y', 9, 0), fight('g', 'x', 'y', 50, 50)])).toEqual([]);
  });

  it('gives one fight a bar that is wide, but leaves the winner of a rout room above', () => {
    const [{ low, rating, high }] = rateFights([fight('f', 'x', 'y', 10, 0)]);
    expect(low).toBeGreaterThan(750);
    expect(low).toBeLessThan(1000);
    expect(high - rating).toBeGreaterThan(rating - low);
  });

  it('counts wins and losses by the weighted share', () => {
    const stuffed = { ...fight('1', 'x', 'y', 900, 10), weights: { a: 1, b: 10 } };
    expect(rateFights([stuffed, fight('2', 'y', 'x', 7, 3)])).toMatchObject([
      { competitor: 'y', wins: 2, losses: 0 },
      { competitor: 'x', wins: 0, losses: 2 },
    ]);
  });

  it('gives no places until three models qualify, and then none to a provisional one', () => {
    const placesAfter = (played) =>
      withPlaces(
        rateFights(played.map(([winner, loser], id) => fight(`${id}`, winner, loser, 8, 2))),
      ).map(({ competitor, place }) => `${competitor}${place ?? ''}`);
    // One model qualifies at the third result, a second at the fourth, and a third at the last.
    const results = ['xz', 'yz', 'yz', 'xy', 'nx'];
    expect(placesAfter(results.slice(0, 3))).toEqual(['y', 'x', 'z']);
    expect(placesAfter(results.slice(0, 4))).toEqual(['x', 'y', 'z']);
    expect(placesAfter(results)).toEqual(['x1', 'y2', 'z3', 'n']);
  });

  it('marks a model provisional until its third settled fight', () => {
    const tallies = [
      fight('1', 'x', 'y', 10, 0),
      fight('2', 'y', 'x', 0, 10),
      fight('3', 'x', 'z', 6, 4),
    ];
    const marks = rateFights(tallies).map(({ competitor, fights, provisional }) => [
      competitor,
      fights,
      provisional,
    ]);
    expect(marks).toEqual([
      ['x', 3, false],
      ['z', 1, true],
      ['y', 2, true],
    ]);
  });
});
