import { readFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { describe, expect, it } from 'vitest';
import { mulberry32 } from '../../shared/random.ts';
import { rateFights } from '../../shared/ratings/fights.ts';
import { describeWithReferenceData, referenceData } from '../support/programs.ts';

const fight = (id, first, second, a, b) => ({
  id,
  competitors: { a: first, b: second },
  picks: { a, b },
});

function talliesIn(folder) {
  const tallies = new Map();
  for (const row of parse(readFileSync(referenceData('ratings', folder, 'ballots.csv')), {
    columns: true,
  })) {
    const tally =
      tallies.get(row.fight_id) ?? fight(row.fight_id, row.competitor_a, row.competitor_b, 0, 0);
    tallies.set(row.fight_id, tally);
    const winner = row[`competitor_${row.choice}`];
    if (winner) tally.picks[winner === tally.competitors.a ? 'a' : 'b']++;
  }
  return [...tallies.values()];
}

describeWithReferenceData('reference answers', () => {
  const files = [
    ['fights', 'full'],
    ['fights-interval', 'full'],
    ['fights-light', 'light'],
  ];
  it.each(['baseball', 'llmfao'].flatMap((folder) => files.map((file) => [folder, ...file])))(
    '%s/%s',
    (folder, file, prior) => {
      const answers = JSON.parse(
        readFileSync(referenceData('ratings', folder, `${file}.json`), 'utf8'),
      );
      const standings = rateFights(talliesIn(folder), prior);
      expect(standings.map(({ competitor }) => competitor).sort()).toEqual(
        Object.keys(answers).sort(),
      );
      for (const standing of standings) {
        for (const [field, value] of Object.entries(answers[standing.competitor])) {
          expect(Math.abs(standing[field] - value)).toBeLessThan(0.01);
        }
      }
    },
  );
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
