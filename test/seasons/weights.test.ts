import fc from 'fast-check';
import { expect, it } from 'vitest';
import { NetworkCap } from '../../shared/ballots/network-cap.ts';
import { vouchedKey } from '../../shared/ballots/networks.ts';
import { mulberry32 } from '../../shared/platform/random.ts';
import { rate } from '../../shared/ratings/rate.ts';
import { MatchupChooser } from '../../shared/seasons/chooser.ts';
import { Scoreboard } from '../../shared/seasons/scoreboard.ts';
import { planOf } from './seasons.ts';
import { honestBallot, honestVoters, largestMove, scriptBallots, TRUTH } from './simulation.ts';

const NAMES = Object.keys(TRUTH);

/** What the last `count` ballots weigh together. */
function sayOfLast(count, ballots) {
  const cap = new NetworkCap();
  const says = ballots.map((ballot) => cap.add(ballot));
  cap.reweigh();
  return says.slice(-count).reduce((sum, say) => sum + cap.weightOf(say), 0);
}

it('settles in the true order, where drift ends in false draws', () => {
  for (const random of [1, 2, 3].map(mulberry32)) {
    const ballots = Array.from({ length: 20_000 }, () => honestBallot(random));
    const standings = rate(ballots, 'glicko2');
    expect(standings).toMatchObject(
      NAMES.map((competitor, above) => ({ competitor, place: above + 1, tier: 'stable', rd: 30 })),
    );
    const truth = NAMES.map((competitor) => ({ competitor, rating: TRUTH[competitor] }));
    expect(largestMove(standings, truth)).toBeLessThan(15);
    expect(rate(ballots, 'glicko2', { drift: true })[0].rd).toBeGreaterThan(60);
  }
});

it('gives a script no more say than a busy voter, in all and on any one competitor', () => {
  const [seeds, voters, sent] = [fc.nat(), fc.integer({ min: 9, max: 80 }), fc.nat(3000)];
  const property = fc.property(seeds, voters, sent, (seed, count, extra) => {
    const random = mulberry32(seed);
    const honest = honestVoters(random, count);
    const busiestTenth = (sizeOf) =>
      honest.map(sizeOf).sort((one, other) => other - one)[Math.max(0, Math.floor(count / 10) - 1)];
    const onOne = (own) =>
      Math.max(...NAMES.map((name) => own.filter(({ a, b }) => a === name || b === name).length));
    const sayOf = (script) => sayOfLast(script.length, [...honest.flat(), ...script]) - 1e-6;
    const spread = Array.from({ length: 1 + extra }, () => honestBallot(random, 'script'));
    expect(sayOf(spread)).toBeLessThanOrEqual(busiestTenth(({ length }) => length));
    expect(sayOf(scriptBallots(1 + extra, 'tie'))).toBeLessThanOrEqual(busiestTenth(onOne));
  });
  fc.assert(property, { seed: 24, numRuns: 50 });
});

it('bounds a script that comes each day to a quiet season', () => {
  const random = mulberry32(5);
  const days = Array.from({ length: 20 }, (_, day) => [
    ...honestVoters(random, 5, day).flat(),
    ...scriptBallots(500, 'a', day),
  ]);
  expect(sayOfLast(500, days.flat())).toBeLessThan(50);
});

it('counts a class in full beside a few outsiders, or among many once it is vouched for', () => {
  const random = mulberry32(6);
  const classOf = (keyOf) =>
    Array.from({ length: 900 }, (_, at) => honestBallot(random, keyOf(at % 30)));
  const among = (outsiders, keyOf) =>
    sayOfLast(900, [...honestVoters(random, outsiders).flat(), ...classOf(keyOf)]);
  expect([0, 3, 8].map((outsiders) => among(outsiders, () => 'class'))).toEqual([900, 900, 900]);
  const onDays = [1, 2, 3].flatMap((day) => [
    ...honestVoters(random, 3, day).flat(),
    ...classOf(() => `class on day ${day}`),
  ]);
  // Over several days the class sets the cap itself, so its busiest day is cut only to the next.
  expect(sayOfLast(900, onDays)).toBeGreaterThan(800);
  expect(among(300, () => 'class')).toBeLessThan(50);
  expect(among(300, (pupil) => vouchedKey('class', pupil))).toBe(900);
});

it('comes to the figures of one recount, however often it was asked on the way', () => {
  const random = mulberry32(7);
  const ballots = [...scriptBallots(60, 'a'), ...honestVoters(random, 25).flat()].map((ballot) => ({
    ...ballot,
    promptId: 'chair',
  }));
  const board = new Scoreboard(planOf({ competitors: NAMES, prompts: ['chair'] }));
  for (const [at, ballot] of ballots.entries()) {
    board.add(ballot);
    if (at % 7 === 0) board.rateSome(20);
    if (at % 50 !== 0) continue;
    expect(board.results().standings).toEqual(rate(ballots.slice(0, at + 1), 'glicko2'));
  }
});

it('does not let a script steer the crowd away from a matchup by flooding it', () => {
  const board = new Scoreboard(planOf({ competitors: ['alder', 'elm'] }));
  const matchups = ['chair', 'lamp'].map((id) => ({
    id,
    promptId: id,
    first: 'alder',
    second: 'elm',
  }));
  const cast = (id, networkKey) =>
    board.add({ a: 'alder', b: 'elm', choice: 'tie', fightId: id, promptId: id, networkKey });
  for (let voter = 0; voter < 20; voter++) cast(voter < 5 ? 'chair' : 'lamp', `voter ${voter}`);
  for (let ballot = 0; ballot < 500; ballot++) cast('chair', 'script');
  expect(new MatchupChooser(matchups).choose(board.progress(), new Set(), mulberry32(1)).id).toBe(
    'chair',
  );
});
