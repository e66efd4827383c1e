import { describe, expect, it } from 'vitest';
import { coverageOf } from '../../shared/league/checkpoints.ts';
import { gameOf } from '../../shared/league/games/index.ts';
import { scoreInterval } from '../../shared/league/interval.ts';
import { Pairings, termsOf } from '../../shared/league/pairings.ts';
import { emptyPool, nextField, standingOf } from '../../shared/league/pool.ts';
import { unreliability } from '../../shared/league/reliability.ts';
import { nextFixtures } from '../../shared/league/schedule.ts';
import { drawOpponents, targetFor } from '../../shared/league/targets.ts';
import { attempt, matchesOf } from './examples.ts';

const attemptsOf = (ids) => ids.split(' ').map((id) => attempt(id));

function standing(attempts, lines, earlier = standingOf(emptyPool('hex'))) {
  const badges = earlier.programs.flatMap(({ badge }) => badge ?? []);
  const pool = standingOf({ ...earlier, attempts, matches: matchesOf(...lines), badges });
  return { ...pool, ...Object.fromEntries(pool.programs.map((each) => [each.id, each])) };
}

describe('results', () => {
  it('counts forfeits and move-limit draws, but no timeout, fault or second result', () => {
    const lines = ['a stalls b', 'a fault b 1', 'a crashes b 2', 'b = a', 'b < a 1'];
    const { a, b, matches } = standing(attemptsOf('a b'), lines);
    expect(a).toMatchObject({ wins: 0, draws: 1, losses: 1, timeouts: 1, played: 4, done: 2 });
    expect(b).toMatchObject({ wins: 1, draws: 1, losses: 0, timeouts: 0 });
    expect(matches).toEqual({ played: 5, timeouts: 1, hostFaults: 1, toPlay: 0 });
  });

  it('owes both seats against every working program, and gives no rating for a failure', () => {
    const attempts = [...attemptsOf('a b c'), attempt('d', { outcome: 'failed' })];
    const { a, c, d } = standing(attempts, ['a > b']);
    expect([a.owed, a.done, c.score, d]).toEqual([4, 1, null, undefined]);
  });

  it('scores a newcomer against the field without adding it', () => {
    const first = standing(attemptsOf('a b'), ['a = b', 'b = a']);
    const field = nextField(first);
    expect(field).toEqual({ version: 1, members: ['a', 'b'] });
    const later = standing(attemptsOf('a b c'), ['a = b', 'b = a', 'c > a', 'c > b'], {
      ...first,
      field,
    });
    expect(later.a.score).toBeCloseTo(50, 6);
    expect(later.c.score).toBeCloseTo(
      100 / (1 + 10 ** ((later.a.rating - later.c.rating) / 400)),
      6,
    );
    expect(nextField(later)).toEqual({ version: 2, members: ['a', 'b', 'c'] });
  });

  it('quarantines at three timeouts and a fifth of the matches, until they are forgiven', () => {
    const record = (stalls, others) =>
      matchesOf(...Array(stalls).fill('a stalls b'), ...Array(others).fill('a > b'));
    expect(unreliability(attempt('a'), record(3, 12))).toBe('It timed out in 3 of 15 matches.');
    expect(unreliability(attempt('a'), record(3, 13))).toBeNull();
    expect(unreliability(attempt('a'), record(2, 0))).toBeNull();
    expect(unreliability(attempt('b'), record(9, 0))).toBeNull();
    expect(unreliability(attempt('a', { forgivenThrough: 1 }), record(3, 0))).toBeNull();
  });
});

describe('a target', () => {
  const weights = ({ opponents }) =>
    Object.fromEntries(opponents.map((each) => [each.program, each.weight]));

  it('weighs other models equally, and scales up around a quarantine', () => {
    const attempts = attemptsOf('a1 a2 b1 c1 c2');
    const whole = targetFor('a', attempts);
    expect(weights(whole)).toEqual({ b1: 0.5, c1: 0.25, c2: 0.25 });
    const cut = targetFor('a', attempts.with(4, attempt('c2', { quarantine: 'Slow.' })));
    expect([weights(cut), cut.quarantined]).toEqual([{ b1: 2 / 3, c1: 1 / 3 }, ['c2']]);
    expect(cut.revision).not.toBe(whole.revision);
    expect(targetFor('a', [attempt('a3'), ...attempts.toReversed()]).revision).toBe(whole.revision);
  });

  it('is drawn from by weight, and the draws are scheduled first', () => {
    const crowd = Array.from({ length: 150 }, (_, index) => attempt(`c${index}`));
    const attempts = [attempt('a'), attempt('b'), ...crowd];
    const drawn = drawOpponents('a', targetFor('a', attempts));
    // Half of the 48 draws go to b, which is one program in 151.
    expect(drawn).toContain('b');
    expect(drawn.length).toBeGreaterThan(12);
    expect(drawn.length).toBeLessThan(36);
    expect(drawOpponents('a2', targetFor('a', attempts))).not.toEqual(drawn);

    const fixtures = nextFixtures(attempts, new Pairings([]), [], Infinity);
    expect(new Set(fixtures.map(({ first, second }) => `${first} ${second}`)).size).toBe(152 * 151);
    expect(fixtures).toHaveLength(152 * 151);
    const isSiblings = ({ first, second }) => first[0] === second[0];
    const early = fixtures.slice(0, fixtures.findIndex(isSiblings));
    for (const other of drawn)
      expect(early).toContainEqual({ first: other, second: 'a', round: 0 });
  });
});

it('shares an opening between seats, and tries a void match again from another', () => {
  const terms = (first, second, round) => termsOf(gameOf('gomoku'), { first, second, round });
  expect(terms('a', 'b', 0).opening).toEqual(terms('b', 'a', 0).opening);
  expect(terms('a', 'b', 1).opening).not.toEqual(terms('a', 'b', 0).opening);
  const next = (...lines) =>
    nextFixtures(attemptsOf('a b'), new Pairings(matchesOf(...lines)), [], 9);
  expect(next('b > a', 'a stalls b')).toEqual([{ first: 'a', second: 'b', round: 1 }]);
  expect(next('b > a', 'a stalls b 2')).toEqual([]);
});

it('awards a badge for both seats, keeps its revision, and blocks a new one', () => {
  expect(standing(attemptsOf('a b'), ['a > b']).a.badge).toBeNull();
  const lines = ['a > b', 'b = a'];
  const first = standing(attemptsOf('a b'), lines);
  expect(first.a.badge).toMatchObject({ estimate: 0.75, low: 0.75, high: 0.75, through: 2 });

  const grown = standing(attemptsOf('a b c'), lines, first);
  expect(grown.a).toMatchObject({
    badge: first.a.badge,
    checkpoint: { state: 'playing', played: 1, drawn: 2 },
  });
  expect(grown.a.score).toBe(standing(attemptsOf('a b c'), lines).a.score);

  const stuck = [...lines, 'a > c', 'c stalls a 2'];
  const blocked = standing(attemptsOf('a b c'), stuck, grown);
  expect(blocked.a).toMatchObject({
    badge: first.a.badge,
    checkpoint: { state: 'blocked', unscoreable: ['c'] },
  });

  const freed = standing(
    [...attemptsOf('a b'), attempt('c', { quarantine: 'Slow.' })],
    stuck,
    blocked,
  );
  const target = freed.targets.find(({ revision }) => revision === freed.a.badge.revision);
  expect([freed.a.checkpoint.state, target.quarantined]).toEqual(['reached', ['c']]);
});

describe('the interval', () => {
  const level = (count, fields) => Array(count).fill({ weight: 1 / 40, logStrength: 0, ...fields });

  it('matches a case worked by hand', () => {
    // Ten wins and ten losses against equals: x = 0, so p = ½ and v = ¼ throughout.
    const interval = scoreInterval(
      [...level(10, { result: 1 }), ...level(10, { result: 0 })],
      level(20),
    );
    const dispersion = ((20 / 4 + 0.5) / 5) * (20 / 19);
    const margin = 2.02 * Math.sqrt(dispersion * ((1 / 8) ** 2 / 5 + 20 / 40 ** 2 / 4));
    expect(interval.estimate).toBeCloseTo(0.5, 9);
    expect(interval.low).toBeCloseTo(0.5 - margin, 9);
    expect(interval.high).toBeCloseTo(0.5 + margin, 9);
  });

  it('keeps a perfect record finite, and is clipped to what the rest could give', () => {
    // 20(1 - p) + ½(½ - p) = 0 gives p = 20.25 / 20.5.
    const { estimate, high } = scoreInterval(level(20, { result: 1 }), level(20));
    expect(estimate).toBeCloseTo(0.5 + (0.5 * 20.25) / 20.5, 9);
    expect(high).toBeCloseTo(1, 9);
    const against = (logStrength) =>
      scoreInterval(level(20, { result: 0.5 }), level(20, { logStrength }));
    expect(against(3).estimate).toBeLessThan(0.3);
    expect(against(-3).estimate).toBeGreaterThan(0.7);
  });

  it('is validated by 93% of at least 20 completed schedules that had something to predict', () => {
    const cases = (count, completed, low = 0.4) =>
      Array(count).fill({ badge: { low, high: 0.6 }, completed });
    const validated = (...lists) => coverageOf(lists.flat()).validated;
    expect(validated(cases(93, 0.5), cases(7, 0.7), cases(50, null))).toBe(true);
    expect(validated(cases(92, 0.5), cases(8, 0.3))).toBe(false);
    expect(validated(cases(19, 0.5), cases(50, 0.6, 0.6))).toBe(false);
  });
});
