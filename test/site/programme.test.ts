import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { MINUTE, SECOND } from '../../shared/platform/time.ts';
import { beginLeague } from '../league/operator.ts';
import { openSeason, planOf, voterAt } from '../seasons/seasons.ts';
import { openArena, openCluster } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { describeWith } from '../support/programs.ts';
import { openShow } from '../support/shows.ts';
import { anyStorage } from '../support/storage.ts';

/** Gives a function that says what a viewer who stays connected has last been told. */
async function watchProgramme(arena) {
  const viewer = await arena.connect();
  return () => viewer.last('programme') ?? viewer.snapshot.programme;
}

it('offers the samples in a fresh install, and after that only what is real', async () => {
  const arena = await openArena();
  const told = await watchProgramme(arena);
  const expectSections = (...sections) => arena.stepUntil(() => told().sections).toEqual(sections);
  await expectSections('duels', 'seasons', 'league');
  await arena.goLive([smallFight()]);
  await expectSections('duels');
  expect((await arena.send('GET', '/api/v1/seasons/sample')).status).toBe(200);
  await beginLeague(arena);
  await expectSections('duels', 'league');
  await openSeason(arena, planOf());
  await expectSections('duels', 'seasons', 'league');
  expect((await arena.connect()).snapshot.programme).toEqual(told());
});

it('always offers the home section, and never one that is switched off', async () => {
  const arena = await openArena({ settings: { SECTIONS: 'shows,league' } });
  expect((await arena.connect()).snapshot.programme.sections).toEqual(['shows', 'league']);
});

it('offers a listed show in its lobby, for as long as people are arriving', async () => {
  const arena = await openArena();
  const told = await watchProgramme(arena);
  await openShow(arena, { title: 'Next month' });
  await (await openShow(arena, { title: 'Private', listed: false })).phone();
  await (await openShow(arena, { title: 'Named', nicknames: true })).phone();
  const show = await openShow(arena);
  await show.phone();
  await arena.stepUntil(() => told().shows).toEqual([{ title: 'Meetup', code: show.code }]);
  arena.clock.advance(30 * MINUTE);
  await arena.stepUntil(() => told().shows).toEqual([]);
});

it('sleeps while a show is offered, and wakes when its lobby falls out of use', async () => {
  const arena = await openArena({ workers: false });
  const told = await watchProgramme(arena);
  await (await openShow(arena)).phone();
  await arena.stepUntil(() => told().shows).toHaveLength(1);
  const [{ joinedAt }] = await arena.query('select joined_at from show_players');
  // The clock stands still from here, so that no sleep can end by its own length.
  let now = joinedAt.getTime() + 30 * MINUTE - SECOND;
  arena.clock.now = () => now;
  const passes = [];
  arena.platform.activity.observer = (_kind, name) => passes.push(name);
  const passesAfterStep = async () => {
    passes.length = 0;
    arena.clock.step();
    return delay(SECOND, passes);
  };
  await expect.poll(passesAfterStep).not.toContain('programme');
  expect(told().shows).toHaveLength(1);
  now += SECOND + 1;
  await arena.stepUntil(() => told().shows).toEqual([]);
});

describeWith(['initdb', 'redis-server'], 'a show on the front page', () => {
  it('is there on every hub only while it is listed, begun, open and no rehearsal', async () => {
    const { hubs } = await openCluster({ settings: { SAMPLES: 'false' } });
    const [arena, other] = hubs;
    const told = await watchProgramme(other);
    await openShow(arena, { title: 'Next month' });
    await (await openShow(arena, { title: 'Private', listed: false })).run('next');
    await (await openShow(arena, { title: 'Practice' })).run('rehearse', 'next');
    const show = await openShow(arena);
    await show.run('next');
    const sections = ['duels', 'shows'];
    await other
      .stepUntil(told)
      .toEqual({ sections, shows: [{ title: 'Meetup', code: show.code }] });
    await show.send('configure', { doorOpen: false });
    await other.stepUntil(told).toEqual({ sections: ['duels'], shows: [] });
    await show.run('finish');
    await other.stepUntil(told).toEqual({ sections, shows: [] });
  });
});

it('takes no vote in the sample season once the samples are off, and loses none', async () => {
  const storage = await anyStorage();
  const earlier = await openArena({ storage, workers: false });
  const voter = voterAt(earlier, 'sample');
  const [voted, unused] = [await voter.show(), await voter.show()];
  const { receipt } = await voter.cast(voted.ticket, 'a');
  await earlier.stop();

  const settings = { SAMPLES: 'false' };
  const arena = await openArena({ storage, settings, clock: earlier.clock, workers: false });
  const cast = ({ ticket }) => arena.post('/seasons/ballots', { ticket, choice: 'a' });
  expect((await cast(voted)).body).toMatchObject({ receipt, counted: true });
  expect((await cast(unused)).body.error.message).toMatch(/takes no more votes/);
  expect((await arena.post('/seasons/sample/showings', {})).status).toBe(409);
  for (const path of ['seasons/sample', 'leagues/sample', 'leagues/current'])
    expect((await arena.send('GET', `/api/v1/${path}`)).status, path).toBe(404);
  expect((await arena.connect()).snapshot.programme.sections).toEqual(['duels']);
  expect((await arena.send('GET', '/data/seasons/sample/votes.csv')).status).toBe(200);
});
