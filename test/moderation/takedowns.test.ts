import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, it, onTestFinished } from 'vitest';
import { downloadChains } from '../../server/open-data/verify/download.ts';
import { RemoteArena } from '../../server/open-data/verify/remote.ts';
import { MIGRATIONS } from '../../server/platform/migrations/index.ts';
import { verify } from '../../server/wiring/verify.ts';
import { gameOf } from '../../shared/league/games/index.ts';
import { drawOpening } from '../../shared/league/referee.ts';
import { beginLeague } from '../league/operator.ts';
import { FIRST, LAST, player, stalling } from '../league/players.ts';
import { importKinds } from '../outputs/examples.ts';
import { openSeason, planOf, voterAt, votesOf } from '../seasons/seasons.ts';
import { openArena, openCluster } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { describeWith } from '../support/programs.ts';
import { listing, says, startProvider } from '../support/provider.ts';
import { openShow, showAt } from '../support/shows.ts';
import { scratchFolder, serverStorage } from '../support/storage.ts';
import { signedIn } from './staff.ts';

const NOTE = 'It insults a real person.';
const settings = { SAMPLES: 'false' };

const takeDown = (arena, id) => arena.admin('POST', `/takedowns/${id}`, { note: NOTE });
const putBack = (arena, id) =>
  arena.admin('POST', `/takedowns/${id}/put-back`, { reason: 'A mistake' });
const search = async (arena, query) =>
  (await arena.admin('GET', `/takedowns?${new URLSearchParams(query)}`)).body.outputs;
const statusesOf = (arena, paths) =>
  Promise.all(paths.map(async (path) => (await arena.send('GET', path)).status));
const urlsOf = ({ builds }) =>
  Object.values(builds).flatMap(({ original, copy }) => [original.url, copy.url]);

/** Verifies a chain at the arena and in a download. Gives the notes, and all of the download's text. */
async function verified(arena, chain) {
  const folder = scratchFolder();
  const [{ bundles }] = await downloadChains(new RemoteArena(arena.url), folder, chain);
  const [remote, local] = [await verify(arena.url, { chain }), await verify(folder)];
  expect([remote.faults, local.faults, local.notes]).toEqual([[], [], remote.notes]);
  const texts = bundles.flatMap(({ number }) => {
    const read = (name) => {
      const path = join(folder, chain, String(number), name);
      return existsSync(path) ? readFileSync(path, 'utf8') : '';
    };
    const { files } = JSON.parse(read('manifest.json'));
    return files.flatMap(({ name }) => [read(name), read(`redacted-${name}`)]);
  });
  return { notes: remote.notes.join('\n'), text: texts.join(), bundles, folder };
}

const textRound = (prompt) => ({
  prompt,
  kind: 'text',
  builds: ['alder', 'birch'].map((model, at) => ({ model, answer: `Take ${at} on: ${prompt}` })),
});

describeWith(['initdb', 'redis-server'], 'on every hub', () => {
  it("a show's round goes when it is voided, or taken down before or after the finale", async () => {
    const [arena, other] = (await openCluster({ settings })).hubs;
    const rounds = ['Voided', 'Late', 'Unplayed'].map((name) => textRound(`${name} prompt`));
    const show = await openShow(arena, { rounds });
    const chain = `show-${show.id}`;
    const phone = await showAt(other, show).phone();
    const { round: voided } = await show.run('next');
    await show.pick(voided.fightId, 'a');
    expect(await statusesOf(other, [voided.replay])).toEqual([200]);

    await show.send('void', { fightId: voided.fightId });
    const hostsNote = 'The host voided this round.';
    const gone = { takenDown: hostsNote, voided: true, prompt: '', replay: '', key: '' };
    await expect.poll(() => phone.last('show').round).toMatchObject(gone);
    await expect.poll(() => statusesOf(other, [voided.replay])).toEqual([404]);
    const host = await show.host();
    expect(JSON.stringify(host)).not.toContain('Voided prompt');
    const preview = { key: show.remote.split(/[#/]/).at(-1), fightId: voided.fightId };
    expect((await other.post('/show-previews', preview)).text).toContain(hostsNote);

    const { round: late, upcoming } = await show.run('next');
    const { receipt } = await show.pick(late.fightId, 'b');
    await takeDown(arena, host.rounds[2].fightId);
    expect(await statusesOf(arena, [upcoming.replay])).toEqual([404]);
    expect(await show.run('lock', 'result', 'next')).toMatchObject({ phase: 'finale', rounds: 2 });

    // What was down at the finale is left out of the bundle, so no file has to be withheld.
    const results = () => other.read(`/show-results/${show.id}`);
    const frozen = await results();
    const [voidedFiles, lateFiles] = frozen.rounds.map(urlsOf);
    expect(await statusesOf(other, voidedFiles)).toEqual([404, 404, 404, 404]);
    const atClose = await verified(other, chain);
    expect(atClose).toMatchObject({ bundles: [{ withheld: [] }] });
    expect(atClose.notes).toContain(hostsNote);
    expect(atClose.text).not.toContain('Voided prompt');
    expect(atClose.text).toContain('Late prompt');

    expect((await takeDown(arena, late.fightId)).body).toEqual({
      ids: [late.fightId],
      rulings: [],
    });
    expect(await statusesOf(other, lateFiles)).toEqual([404, 404, 404, 404]);
    await expect.poll(() => statusesOf(other, [late.replay])).toEqual([404]);
    expect(await results()).toMatchObject({
      takenDown: { [late.fightId]: NOTE },
      rounds: [{ prompt: '' }, { prompt: '' }],
      standings: frozen.standings,
    });
    expect((await other.post('/receipts', { receipt })).body).toMatchObject({
      prompt: null,
      counted: true,
    });
    const later = await verified(other, chain);
    expect(later.bundles).toMatchObject([
      { hash: atClose.bundles[0].hash, withheld: ['show.json'] },
    ]);
    expect(later.notes).toContain(NOTE);
    expect(later.text).not.toContain('Late prompt');

    // A redacted copy is still held to the files that the manifest covers.
    const redacted = join(later.folder, chain, '1/redacted-show.json');
    writeFileSync(redacted, readFileSync(redacted, 'utf8').replaceAll('alder', 'elder'));
    expect((await verify(later.folder)).faults.map(({ cause }) => cause)).toContain('commitment');

    expect(await show.run('restart')).toMatchObject({ rounds: 0, upcoming: null });
    await putBack(arena, late.fightId);
    expect((await verified(other, chain)).text).toBe(atClose.text);
    await putBack(arena, voided.fightId);
    expect(await statusesOf(other, [...voidedFiles, ...lateFiles])).toEqual(Array(8).fill(200));
    expect((await results()).rounds).toMatchObject([{ prompt: 'Voided prompt', voided: true }, {}]);
    await verified(other, chain);
    await expect.poll(show.view).toMatchObject({ rounds: 2 });
  });
});

it("a moderator's void takes a round down, and reinstating it brings it back", async () => {
  const arena = await openArena({ settings, workers: false });
  const show = await openShow(arena, { rounds: [textRound('A prompt')] });
  const { fightId, replay } = (await show.run('next')).round;
  const rule = (kind) => arena.admin('POST', '/rulings', { kind, fightId, reason: NOTE });
  const state = async () => [
    (await show.view()).round.takenDown,
    await statusesOf(arena, [replay]),
  ];
  await rule('void');
  await expect.poll(state).toEqual([NOTE, [404]]);
  await rule('reinstate');
  await expect.poll(state).toEqual([null, [200]]);
});

it('a fight that was voided for stuffing, before or during a takedown, comes back void', async () => {
  const arena = await openArena({ settings, workers: false });
  const { fights } = await arena.goLive([smallFight(), smallFight(), smallFight()]);
  const ids = fights.map(({ id }) => id);
  const picks = await Promise.all(ids.map((id) => arena.pick(id, 'a')));
  const voidFight = (fightId) =>
    arena.admin('POST', '/rulings', { kind: 'void', fightId, reason: 'Stuffed' });
  await voidFight(ids[0]);
  for (const id of ids) await takeDown(arena, id);
  await voidFight(ids[1]);
  for (const id of ids) expect((await putBack(arena, id)).status).toBe(200);
  const { body } = await arena.post('/picks/resume', {
    receipts: picks.map(({ receipt }) => receipt),
  });
  expect(body.results.map(({ reason }) => reason)).toEqual(['void', 'void', undefined]);
});

it("a season's matchup that was voided for stuffing stays void when its output is put back", async () => {
  const arena = await openArena({ settings, workers: false });
  await openSeason(arena, planOf({ prompts: ['chair'] }));
  const voter = voterAt(arena);
  for (let showing; (showing = await voter.show());) await voter.cast(showing.ticket, 'a');
  const [{ id }] = await search(arena, { search: 'spring alder' });
  const { rulings } = (await takeDown(arena, id)).body;
  const stuffed = rulings[0].fightId;
  await putBack(arena, id);
  await arena.admin('POST', '/rulings', { kind: 'void', fightId: stuffed, reason: 'Stuffed' });
  await takeDown(arena, id);
  await putBack(arena, id);
  const votes = await votesOf(arena, 'spring');
  expect(votes).toHaveLength(3);
  expect(votes.filter(({ reason }) => reason)).toMatchObject([
    { fight_id: stuffed, reason: 'void' },
  ]);
});

it('a closed duel takes with it the rounds that borrowed it, and leaves its note in verify', async () => {
  const arena = await openArena({ settings, workers: false });
  await importKinds(arena, ['text']);
  const [fight] = (await arena.read('/edition')).fights;
  const [live] = (await arena.goLive([smallFight()])).fights;
  const show = await openShow(arena, { rounds: [{ archived: fight.id }] });
  const { round } = await show.run('next');
  const paths = [
    ...urlsOf((await arena.send('GET', `/data/fights/${fight.id}.json`)).body),
    `/data/fights/${fight.id}.json`,
    `/data/bundles/duels/1/fight-${fight.id}.json`,
    fight.replay,
    round.replay,
  ];
  expect(new Set(await statusesOf(arena, paths))).toEqual(new Set([200]));

  const moderator = await signedIn(arena, 'mod');
  const { body } = await moderator.send('POST', `/takedowns/${fight.id}`, { note: NOTE });
  expect(body).toMatchObject({
    ids: [fight.id, round.fightId],
    rulings: Array(2).fill({ kind: 'void', author: 'mod', reason: NOTE }),
  });
  expect(new Set(await statusesOf(arena, paths))).toEqual(new Set([404]));
  expect((await moderator.send('GET', `/fights/${fight.id}/preview/a`)).status).toBe(409);
  await expect.poll(show.view).toMatchObject({ phase: 'result', round: { takenDown: NOTE } });
  expect((await arena.admin('GET', '/audit')).body.entries).toContainEqual(
    expect.objectContaining({
      actor: 'mod',
      details: { id: fight.id, note: NOTE },
      outcome: 'done',
    }),
  );
  const { notes, text } = await verified(arena, 'duels');
  expect(notes).toContain(`${fight.id} was pulled ("${NOTE}")`);
  expect(text).not.toContain('A text');

  expect((await search(arena, { only: 'taken-down' })).map(({ id }) => id).sort()).toEqual(
    body.ids.sort(),
  );
  expect((await takeDown(arena, fight.id)).status).toBe(409);
  expect((await takeDown(arena, 'nothing')).status).toBe(404);
  expect((await putBack(arena, live.id)).status).toBe(409);
  expect((await putBack(arena, round.fightId)).text).toContain('Put that fight back');

  await putBack(arena, fight.id);
  expect(new Set(await statusesOf(arena, paths))).toEqual(new Set([200]));
  await expect.poll(show.view).toMatchObject({ round: { takenDown: null, voided: false } });

  await takeDown(arena, live.id);
  await arena.goLive([smallFight()]);
  expect((await verified(arena, 'duels')).notes).toContain(NOTE);
});

it("a season's output leaves the vote, and after the close its page, transcript and bundle", async () => {
  const words = { alder: 'Acorns', birch: 'Brambles', cedar: 'Cones' };
  const provider = await startProvider({
    models: Object.keys(words).map((id) => listing(id)),
    answer: ({ model }) => says(`${words[model]} fall.`),
  });
  const arena = await openArena({ settings: { ...settings, ...provider.settings } });
  const competitors = Object.keys(words).map((id) => ({ id, name: id, model: id }));
  const plan = { ...planOf({ prompts: ['poem'], kind: 'text' }), competitors };
  await arena.admin('POST', '/seasons', { plan, outputs: [] });
  await arena.admin('POST', '/seasons/spring/generation');
  await expect
    .poll(async () => (await arena.admin('POST', '/seasons/spring/open')).status)
    .toBe(200);
  const idOf = async (competitor) =>
    (await search(arena, { search: `spring ${competitor}` }))[0].id;
  const [alder, birch] = [await idOf('alder'), await idOf('birch')];

  /** Votes on every matchup that one person gets, and gives each competitor's blind address. */
  async function voteOnAll() {
    const [voter, files] = [voterAt(arena), {}];
    for (let showing; (showing = await voter.show());) {
      const { result } = await voter.cast(showing.ticket, 'a');
      for (const side of ['a', 'b']) files[result[side].competitor] = showing.files[side];
    }
    return files;
  }
  const blind = await voteOnAll();
  const { rulings } = (await takeDown(arena, alder)).body;
  expect(rulings.map(({ kind }) => kind)).toEqual(['void', 'void']);
  expect(Object.keys(await voteOnAll()).sort()).toEqual(['birch', 'cedar']);
  expect(await statusesOf(arena, [blind.alder, blind.birch])).toEqual([404, 200]);
  expect((await arena.admin('GET', '/audit')).body.entries[0].subject).toBe('spring/alder/poem');
  const reinstating = { kind: 'reinstate', fightId: rulings[0].fightId, reason: 'Why not' };
  expect((await arena.admin('POST', '/rulings', reinstating)).status).toBe(409);

  // The matchup of two outputs that are down stays void until both are back.
  await takeDown(arena, birch);
  expect((await putBack(arena, birch)).body.rulings).toHaveLength(1);
  await arena.admin('POST', '/seasons/spring/close');
  const reasons = (await votesOf(arena, 'spring')).map(({ reason }) => reason);
  expect(reasons.sort()).toEqual(['', '', 'void', 'void']);
  const atClose = await verified(arena, 'season-spring');
  expect(atClose).toMatchObject({ notes: `season-spring/1: alder/poem was taken down: ${NOTE}` });
  expect(atClose.text).not.toContain(words.alder);
  expect(atClose.text).toContain(words.birch);

  const outputs = async () => (await arena.read('/seasons/spring')).outputs;
  const { original, copy } = (await outputs())[1];
  const paths = [
    original.url,
    copy.url,
    blind.birch,
    '/api/v1/seasons/spring/transcripts/birch/poem',
  ];
  expect((await takeDown(arena, birch)).body.rulings).toEqual([]);
  expect(await statusesOf(arena, paths)).toEqual([404, 404, 404, 404]);
  expect((await outputs()).map(({ takenDown, copy }) => [takenDown, Boolean(copy)])).toEqual([
    [NOTE, false],
    [NOTE, false],
    [undefined, true],
  ]);
  const later = await verified(arena, 'season-spring');
  expect(later.notes).toContain(`birch/poem was taken down: ${NOTE}`);
  expect(later.text).not.toContain(words.birch);

  await putBack(arena, birch);
  expect(await statusesOf(arena, paths)).toEqual([200, 200, 200, 200]);
  expect((await verified(arena, 'season-spring')).text).toBe(atClose.text);
});

it("a program's text leaves its page, and the releases from before and after", async () => {
  const arena = await openArena({ settings });
  const league = await beginLeague(arena);
  await league.post('/run');
  const id = await league.add('first', `${FIRST} // An insult`);
  await league.add('last', LAST);
  await league.settled();
  await league.post('/release');
  const program = () => arena.read(`/leagues/${league.id}/programs/${id}`);
  await expect.poll(async () => (await program()).source).toContain('An insult');

  await takeDown(arena, id);
  expect(await program()).toMatchObject({ source: '', takenDown: NOTE });
  await league.post('/freeze');
  const { notes, text, bundles } = await verified(arena, 'league');
  expect(bundles.map(({ withheld }) => withheld)).toEqual([['connect-four.programs.json'], []]);
  for (const number of [1, 2])
    expect(notes).toContain(`league/${number}: ${id} was taken down: ${NOTE}`);
  expect(text).not.toContain('An insult');
  expect(text).toContain(LAST);

  await putBack(arena, id);
  expect((await program()).source).toContain('An insult');
});

it("what a program threw leaves the league's pages and later releases with it", async () => {
  const arena = await openArena({ settings });
  const league = await beginLeague(arena);
  await league.post('/run');
  const openings = [0, 1, 2, 3].map((seed) => drawOpening(gameOf('connect-four'), seed));
  const inMatches = stalling(openings).replace(/while (.*);/, 'if $1 throw "An insult";');
  const ids = [
    await league.add('fails its trial', player('throw "An insult";')),
    await league.add('crashes later', inMatches),
  ];
  const list = '/games/connect-four/matches';
  let match;
  // A pair may draw one of the trial's openings, and then nothing is thrown.
  for (let rival = 1; !match && rival < 10; rival++) {
    await league.add(`last ${rival}`, LAST);
    await league.settled();
    const { matches } = await arena.read(`/leagues/${league.id}${list}`);
    match = matches.find((each) => JSON.stringify(each).includes('An insult'));
  }
  await league.post('/release');
  const quoting = () =>
    Promise.all(
      ['', list, `/matches/${match.id}`].map(async (below) =>
        JSON.stringify(await arena.read(`/leagues/${league.id}${below}`)).includes('An insult'),
      ),
    );
  await expect.poll(quoting).toEqual([true, true, true]);

  for (const id of ids) await takeDown(arena, id);
  await expect.poll(quoting).toEqual([false, false, false]);
  await league.post('/freeze');
  const { folder } = await verified(arena, 'league');
  for (const name of ['release.json', 'connect-four.matches.json'])
    expect(readFileSync(join(folder, 'league/2', name), 'utf8')).not.toContain('An insult');

  for (const id of ids) await putBack(arena, id);
  await expect.poll(quoting).toEqual([true, true, true]);
});

describeWith(['initdb'], 'an upgrade', () => {
  it("keeps a pull's note, finds the rounds that borrowed a duel, and tells a void from a pull", async () => {
    const database = new pg.Client((await serverStorage({ empty: true })).DATABASE_URL);
    await database.connect();
    onTestFinished(() => database.end());
    const steps = Object.values(MIGRATIONS);
    const first = steps.findIndex((step) => step.includes('create table takedowns'));
    await database.query(steps.slice(0, first).join(';'));
    await database.query(`
      insert into editions (id, origin, status, key, created_at, reveal_at)
      values ('e', 'card', 'closed', '', now(), now());
      insert into fights (id, edition_id, slot, prompt_id, prompt, status, nonce, pull_note, pulled_at)
      values ('f', 'e', 0, 'p', 'A kite', 'pulled', '', 'Rude', now());
      insert into builds (fight_id, side, model, status)
      values ('f', 'a', 'alder', 'done'), ('f', 'b', 'birch', 'done');
      insert into shows (id, series, host_key, title, sample, rehearsal, listed, suggestions, channel, seconds, ends_at)
      values ('s', 's', '', '', false, false, true, true, '', 60, now());
      insert into show_rounds (id, show_id, origin, slot, prompt, kind, guess, status, builds, key, nonce)
      select model, 's', model, 0, 'A kite', 'voxels', 'room', 'shown',
        json_build_object('a', json_build_object('model', model), 'b', '{"model":"alder"}'::json), '', ''
      from unnest('{birch,cedar}'::text[]) model;
      insert into rulings (number, contest_id, kind, fight_id, ballot_ids, author, reason, made_at)
      select number, 'e', 'void', id, '[]', 'mod', '', now()
      from unnest('{f,cedar,stuffed}'::text[]) with ordinality as voided (id, number);
      insert into voided_fights select fight_id from rulings`);
    await database.query(steps.slice(first).join(';'));
    const { rows } = await database.query(`
      select show_rounds.id, note from show_rounds
      left join takedowns on takedowns.id = builds -> 'a' ->> 'source' order by 1`);
    expect(rows).toEqual([
      { id: 'birch', note: 'Rude' },
      { id: 'cedar', note: null },
    ]);
    const lasting = await database.query(
      'select * from voided_fights where own_ruling is not null',
    );
    expect(lasting.rows).toEqual([{ fight_id: 'stuffed', own_ruling: 3 }]);
  });
});
