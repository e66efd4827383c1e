import fc from 'fast-check';
import { expect, it } from 'vitest';
import { visitorAt } from '../../server/platform/visitor.ts';
import { rateFile } from '../../server/ratings/rate-file.ts';
import { BrowserCounts, nthWeight } from '../../shared/ballots/browser-weights.ts';
import { decidingFigures, winnerOf } from '../../shared/ballots/split.ts';
import { Scales } from '../../shared/ballots/weights.ts';
import { isSettled, rateFights } from '../../shared/ratings/fights.ts';

const picksWith = (key, values) =>
  fc.array(fc.record({ side: fc.constantFrom('a', 'b'), [key]: fc.constantFrom(...values) }), {
    maxLength: 60,
    size: 'max',
  });

function scalesOf(picks) {
  const scales = new Scales();
  for (const pick of picks) scales.add(pick);
  return scales;
}

const picksOf = (side, count, networkKey) => Array(count).fill({ side, networkKey });

function shareOf(picks) {
  const { a, b } = decidingFigures(scalesOf(picks).split);
  return (100 * a) / (a + b);
}

it('lets k networks move a share by at most 100k / (N + k) points, whatever they send', () => {
  const counts = fc.oneof(fc.nat(3), fc.nat(2000));
  const networks = (name, maxLength) =>
    fc
      .array(
        fc.tuple(counts, counts).filter(([a, b]) => a + b > 0),
        { minLength: 1, maxLength },
      )
      .map((all) =>
        all.map(([a, b], at) => [...picksOf('a', a, name + at), ...picksOf('b', b, name + at)]),
      );
  const property = fc.property(networks('honest', 12), networks('script', 4), (honest, scripts) => {
    const moved = shareOf([...honest, ...scripts].flat()) - shareOf(honest.flat());
    const bound = (100 * scripts.length) / (honest.length + scripts.length);
    expect(Math.abs(moved)).toBeLessThanOrEqual(bound + 1e-9);
  });
  fc.assert(property, { seed: 24 });
});

it.each([
  ['networkKey', (alike) => 1 / alike],
  ['browserKey', (alike) => 1 / Math.sqrt(alike)],
])('weighs by %s in any order, and as if a pick taken off had never come', (key, weightAmong) => {
  const picks = picksWith(key, [null, 'j', 'k', 'l', 'm', 'n']);
  const property = fc.property(picks, picks, (kept, taken) => {
    const expected = { a: 0, b: 0 };
    for (const pick of kept) {
      const alike = pick[key] ? kept.filter((each) => each[key] === pick[key]).length : 1;
      expected[pick.side] += weightAmong(alike);
    }
    const { split } = scalesOf(kept);
    if (expected.a + expected.b === kept.length) expect(split).toEqual({ picks: expected });
    else {
      const [a, b] = [expect.closeTo(expected.a), expect.closeTo(expected.b)];
      expect(split.weights).toEqual({ a, b, byBrowser: key === 'browserKey' || undefined });
    }
    expect(scalesOf(kept.toReversed()).split).toEqual(split);
    const all = scalesOf([...taken, ...kept]);
    expect(all.keepingOnly(taken).splitAfter({ taken })).toEqual(split);
    expect(scalesOf(kept).splitAfter({ added: taken })).toEqual(all.split);
  });
  fc.assert(property, { seed: 13 });
});

it('gives ballots that come one at a time the same √n by browser key', () => {
  const running = new BrowserCounts();
  const places = Array.from({ length: 9 }, () => running.next({ fightId: 'f', browserKey: 'k' }));
  expect(places.reduce((sum, nth) => sum + nthWeight(nth), 0)).toBeCloseTo(3);
});

it('ties a fight only if its weights are even, and keeps the split of a lone room', () => {
  const strangers = (side, count) =>
    Array.from({ length: count }, (_, at) => ({ side, networkKey: side + at }));
  const evened = scalesOf([...strangers('a', 7), ...strangers('b', 3), ...picksOf('b', 4, 'x')]);
  expect([winnerOf(evened.split), isSettled(evened.split)]).toEqual(['a', true]);

  // 1/10 + 2/10 + 7/10 for A, against 9/10 + 8/10 + 3/10 for B, and one stranger.
  const rooms = [1, 2, 7].flatMap((a) => [...picksOf('a', a, a), ...picksOf('b', 10 - a, a)]);
  expect(isSettled(scalesOf([...rooms, ...strangers('a', 1)]).split)).toBe(false);

  const room = [...picksOf('a', 21, 'room'), ...picksOf('b', 9, 'room')];
  expect([shareOf(room), isSettled(scalesOf(room).split)]).toEqual([70, true]);
});

it.each([
  ['203.0.113.9', '203.0.113.200', true],
  ['203.0.113.9', '::ffff:203.0.113.10', true],
  ['203.0.113.9', '203.0.114.9', false],
  ['2001:db8:1:1::1', '2001:db8:1:ffff::2', true],
  ['2001:db8:1::1', '2001:db8:2::1', false],
  ['192.168.1.20', '192.168.1.21', false],
  ['10.0.0.1', '::ffff:10.0.0.2', false],
  ['127.0.0.1', '127.0.0.2', false],
  ['fd00::1', 'fd00::2', false],
])('takes %s and %s for one network: %s', (one, other, isOne) => {
  expect(visitorAt(one, '').network === visitorAt(other, '').network).toBe(isOne);
});

it('rates a file by its network keys, its browser keys, or heads if it has neither', async () => {
  const rows = [
    ...Array(6).fill('f,x,y,b,true,'),
    ...Array(8).fill('f,x,y,a,true,room'),
    'f,y,x,b,true,room',
    'f,x,y,a,false,room',
  ].join('\n');
  const rated = async (column) => {
    const header = `fight_id,competitor_a,competitor_b,choice,counted,${column}\n`;
    return (await rateFile([header, rows], 'fights')).standings.map(({ rating }) => rating);
  };
  const ratedAt = (a, b) =>
    rateFights([{ id: 'f', competitors: { a: 'x', b: 'y' }, picks: { a, b } }]).map(({ rating }) =>
      expect.closeTo(rating, 6),
    );
  expect(await rated('Network Key')).toEqual(ratedAt(10, 60));
  expect(await rated('browser_key')).toEqual(ratedAt(30, 60));
  expect(await rated('note')).toEqual(ratedAt(9, 6));
});
