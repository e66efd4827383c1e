import { expect, it } from 'vitest';
import { readingAt } from '../../client/fights/reading.ts';

const START = Date.parse('2031-03-03T09:00:00Z');
const turnOf = (seconds) => ({ startsAt: START, endsAt: seconds && START + seconds * 1000 });
const readings = (turn, seconds) =>
  seconds.map((second) => Number(readingAt(turn, START + second * 1000).toFixed(2)));

it('rests at the top, passes evenly through, and rests at the end of a turn', () => {
  expect(readings(turnOf(60), [-1, 0, 9, 19.5, 30, 51, 59.9, 60])).toEqual([
    0, 0, 0, 0.25, 0.5, 1, 1, 1,
  ]);
});

it.each([5, 20, 45, 181, 600, 3600])('is at the end before a turn of %i s is over', (seconds) => {
  expect(readings(turnOf(seconds), [0.5, seconds - 0.5])).toEqual([0, 1]);
});

it('does not spread one pass over a turn of an hour', () => {
  expect(readings(turnOf(3600), [90, 170, 185, 270])).toEqual([0.5, 1, 0, 0.5]);
});

it('reads again and again a pair that is held, or left up after its turn', () => {
  expect(readings(turnOf(undefined), [0, 22.5, 44, 46, 67.5])).toEqual([0, 0.5, 1, 0, 0.5]);
  expect(readings(turnOf(60), [79, 81, 102.5, 124])).toEqual([1, 0, 0.5, 1]);
  expect(readings({ startsAt: START, endsAt: START }, [-1, 0, 42.5])).toEqual([1, 1, 0.5]);
});
