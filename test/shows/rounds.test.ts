import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { quietly } from '../../server/platform/database/writes.ts';
import { WRONG_CODES_PER_MINUTE } from '../../server/shows/directory.ts';
import { verify } from '../../server/wiring/verify.ts';
import { splitFiles, unsealPair } from '../../shared/fights/seal.ts';
import { HOUR, MINUTE, SECOND } from '../../shared/platform/time.ts';
import { dumpDatabase, openArena, openCluster } from '../support/arena.ts';
import { startProcess } from '../support/cli.ts';
import { ADMIN_TOKEN, newPerson } from '../support/client.ts';
import { HALL, openShow, showAt, twoRounds } from '../support/shows.ts';
import { serverStorage } from '../support/storage.ts';
import { markedFight, MARKS } from '../support/watching.ts';

const times = (count, make) => Promise.all(Array.from({ length: count }, (_, at) => make(at)));

describe('a show', () => {
  it('counts each phone of a hall once, round by round, and moves no daily rating', async () => {
    const arena = await openArena();
    const [show, other] = [await openShow(arena), await openShow(arena)];
    const ratings = (await arena.connect()).snapshot.leaderboard;
    expect(await show.view()).toMatchObject({ phase: 'lobby', round: null, rounds: 2 });

    const { round } = await show.run('next');
    const devices = await times(30, () => randomUUID());
    const answers = await times(30, (at) =>
      show.pick(round.fightId, at < 20 ? 'a' : 'b', { device: devices[at] }),
    );
    expect(answers.filter(({ counted }) => counted)).toHaveLength(30);
    const moved = await show.pick(round.fightId, 'b', { device: devices[0], from: newPerson() });
    expect(moved).toMatchObject({ counted: false, reason: 'repeat' });
    const pickId = answers[1].receipt.split('.')[0];
    expect((await other.pick(round.fightId, 'a')).error.code).toBe('unknown-fight');

    expect((await show.run('lock')).phase).toBe('locked');
    expect(await show.pick(round.fightId, 'b')).toMatchObject({ counted: false, reason: 'locked' });
    expect(await show.pick(round.fightId, 'a', { device: devices[1], pickId })).toEqual(answers[1]);
    const shown = await show.run('result');
    expect(await show.pick(round.fightId, 'b')).toMatchObject({ reason: 'locked' });
    const { a, b, picks } = shown.round.result;
    expect(picks).toEqual({ a: 20, b: 10 });
    expect({ [a.model]: a.blocks, [b.model]: b.blocks }).toEqual({
      'lab/alder': 11,
      'lab/birch': 22,
    });
    expect(shown.scores).toEqual([10, 20]);

    const finale = await show.run('next', 'lock', 'result', 'next');
    expect(finale.phase).toBe('finale');
    expect(finale.podium.map(({ competitor, wins }) => [competitor, wins])).toEqual([
      [a.model, 1],
      [b.model, 0],
    ]);
    expect((await other.view()).phase).toBe('lobby');
    expect((await arena.connect()).snapshot.leaderboard).toEqual(ratings);
    const stored = await dumpDatabase(arena);
    expect(devices.filter((device) => stored.includes(device))).toEqual([]);
  });

  it('tells a hall of a change whose notice was lost', async () => {
    const arena = await openArena({ workers: false });
    // While the clock stands still, no sleep ends by itself.
    const now = arena.clock.now();
    arena.clock.now = () => now;
    const phone = await (await openShow(arena)).phone();
    const unannounced = quietly(arena.platform.database).updateTable('shows');
    for (const step of [101, 102, 103]) {
      await unannounced.set({ step, title: `Step ${step}` }).execute();
      await arena.stepUntil(() => phone.last('show')?.title).toBe(`Step ${step}`);
    }
  });

  it('gives no name and no split by any route until the result', async () => {
    const arena = await openArena();
    const show = await openShow(arena, { rounds: [markedFight('A tower'), markedFight('Again')] });
    const [phone, screen, remote] = [
      await show.phone(),
      await arena.connect(),
      await arena.connect(),
    ];
    const lobby = await screen.ask('watch-show', { code: show.code });
    const hosted = await remote.ask('host-show', { key: show.remote.split('#')[1] });
    expect(JSON.stringify(lobby)).not.toContain('"key"');
    const sealed = await arena.replay(lobby.show.upcoming);

    const { round } = await show.run('next');
    const answer = await phone.pick(round.fightId, 'a');
    await expect.poll(() => screen.last('show-count')?.picks).toBe(1);
    const locked = await show.run('lock');
    const copies = unsealPair(sealed, round.fightId, round.key);
    const reads = ['/admin/watch', '/admin/shows', `/admin/shows/${show.id}`, `/admin/rulings`];
    const seen = [
      ...[lobby, hosted, phone.joined, answer, locked, phone.heard, screen.heard, remote.heard],
      ...[copies.a, copies.b].map((copy) => Buffer.from(copy).toString()),
      (await arena.post('/receipts', { receipt: answer.receipt })).body,
      (await arena.post('/picks/resume', { receipts: [answer.receipt] })).body,
      await arena.pick(round.fightId, 'a'),
      await arena.read(`/fights/${round.fightId}`),
      await arena.read(`/show-results/${show.id}`),
      (await arena.send('GET', `/data/bundles/show-${show.id}/1/votes.csv`)).text,
      await phone.ask('join-show'),
      ...(await Promise.all(
        reads.map(async (path) => (await arena.admin('GET', path.slice(6))).body),
      )),
    ];
    expect(JSON.stringify(seen)).not.toMatch(MARKS);
    expect(JSON.stringify(seen)).not.toMatch(/"a":1,"b":0/);

    await show.run('result');
    await expect.poll(() => phone.last('show').phase).toBe('result');
    expect(JSON.stringify(phone.last('show'))).toMatch(MARKS);
    expect(JSON.stringify(phone.last('show'))).toMatch(/"a":1,"b":0/);
    expect((await arena.post('/receipts', { receipt: answer.receipt })).text).toMatch(MARKS);
  });

  it('rehearses with sample rounds, and gives nothing of its own by any route', async () => {
    const arena = await openArena();
    const secret = () => ({ ...markedFight('A zqxj tower'), guess: 'maker' });
    const show = await openShow(arena, { rounds: [secret(), secret()] });
    await show.run('rehearse');
    await show.send('add', { round: secret() });
    const [phone, screen] = [await show.phone(), await arena.connect()];
    const seen = [phone.joined, await screen.ask('watch-show', { code: show.code })];
    const own = await arena.query(
      `select id, key, sealed_hash, commitment from show_rounds where not practice`,
    );
    for (let played = 0; played < 3; played++) {
      const { round } = await show.run('next');
      const { receipt } = await phone.pick(round.fightId, 'a');
      const shown = await show.run('lock', 'result');
      expect(shown).toMatchObject({ sample: true, rehearsal: true, rounds: 3 });
      expect(shown.round.result.a.model).toMatch(/\(sample\)$/);
      const copies = unsealPair(await arena.replay(round), round.fightId, round.key);
      seen.push(
        shown,
        (await arena.post('/receipts', { receipt })).body,
        `${Buffer.from(copies.a)}`,
      );
    }
    for (const { id } of own) expect((await phone.pick(id, 'a')).ok).toBe(false);
    const finale = await show.run('next');
    expect(finale.phase).toBe('finale');
    seen.push(await arena.read(`/show-results/${finale.id}`), phone.heard, screen.heard);
    const chain = `show-${finale.id}`;
    const bundle = (name) => arena.send('GET', `/data/bundles/${chain}/1/${name}`);
    for (const { name } of (await bundle('manifest.json')).body.files)
      seen.push((await bundle(name)).text);
    const all = JSON.stringify(seen);
    expect(all).not.toMatch(MARKS);
    expect(own.flatMap(Object.values).filter((value) => all.includes(value))).toEqual([]);
    expect((await verify(arena.url, { chain })).faults).toEqual([]);

    expect(await show.run('restart', 'next')).toMatchObject({
      sample: false,
      rounds: 3,
      round: { prompt: 'A zqxj tower', makers: ['markerlab/wvkybeta', 'markerlab/zqxjalpha'] },
    });
  });

  it('keeps its suggestions and its closed door, with the audience inside, from run to run', async () => {
    const arena = await openArena();
    const show = await openShow(arena, { suggestions: true });
    const ada = await show.phone();
    const { suggestionId } = await ada.ask('show-suggest', { text: 'A poem on rain' });
    await show.run('rehearse');
    const bo = await show.phone();
    await show.send('configure', { doorOpen: false });

    for (const actions of [['restart'], ['rehearse'], ['restart', 'next', 'finish', 'restart']]) {
      expect((await show.run(...actions)).doorOpen).toBe(false);
      expect((await show.phone()).joined.error.code).toBe('forbidden');
      expect((await ada.ask('join-show')).player.upvoted).toEqual([suggestionId]);
      for (const phone of [ada, bo])
        expect((await phone.ask('show-upvote', { suggestionId })).ok).toBe(true);
      expect((await show.host()).board).toMatchObject([{ text: 'A poem on rain', votes: 2 }]);
    }
    await show.run('rehearse');
    await expect.poll(async () => (await show.host()).count.players).toBeGreaterThan(2);

    await show.run('end', 'restart');
    expect(await show.host()).toMatchObject({ show: { doorOpen: true }, board: [{ votes: 2 }] });
    expect(await arena.query('select * from show_guests')).toEqual([]);
  });

  it('lets only its host preview a round, with no name and nothing of the sides', async () => {
    const arena = await openArena();
    const rounds = Array.from({ length: 20 }, () => markedFight('A tower'));
    const [show, other] = [await openShow(arena, { rounds }), await openShow(arena)];
    const preview = (fightId, key = show.remote.split('#')[1]) =>
      fetch(`${arena.url}/api/v1/show-previews`, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ key, fightId }),
      });
    const ids = (await show.host()).rounds.map(({ fightId }) => fightId);
    const previews = await times(20, async (at) =>
      Buffer.from(await (await preview(ids[at])).arrayBuffer()),
    );
    // Sides are tossed for each of these rounds, and all their previews are the same.
    expect(new Set(previews.map(String)).size).toBe(1);
    expect(String(previews[0])).not.toMatch(MARKS);
    const { round } = await show.run('next');
    const texts = ({ a, b }) => [a, b].map((copy) => String(Buffer.from(copy))).sort();
    expect(texts(splitFiles(previews[0]))).toEqual(
      texts(unsealPair(await arena.replay(round), round.fightId, round.key)),
    );
    for (const key of ['', show.code, other.remote.split('#')[1]])
      expect((await preview(ids[1], key)).status).toBe(404);
  });

  it('shows the finale at End to those who are in, on every hub, and then stops its code', async () => {
    const { hubs } = await openCluster();
    const show = await openShow(hubs[0]);
    const [phone, screen] = [await showAt(hubs[1], show).phone(), await hubs[0].connect()];
    await screen.ask('watch-show', { code: show.code });
    await phone.pick((await show.run('next')).round.fightId, 'a');
    await show.send('end');
    for (const seat of [phone, screen]) {
      await expect.poll(() => seat.all('show-over')).toHaveLength(1);
      expect(seat.last('show')).toMatchObject({ phase: 'finale', leaders: [{ points: 100 }] });
    }
    expect((await show.phone()).joined.error.code).toBe('not-found');
  });

  it('skips nothing when commands are repeated, and refuses bad ones without a change', async () => {
    const arena = await openArena();
    const show = await openShow(arena, { rounds: [...twoRounds(), ...twoRounds()] });
    const statuses = async (...commands) =>
      (await Promise.all(commands.map((command) => show.send(...command))))
        .map(({ status }) => status)
        .sort();
    expect(await statuses(['lock'], ['result'], ['dance'], ['skip'])).toEqual([400, 400, 409, 409]);
    expect(await statuses(['next'], ['next'], ['next'])).toEqual([200, 409, 409]);
    const first = await show.view();
    expect(await statuses(['result'], ['restart'], ['rehearse'])).toEqual([409, 409, 409]);
    expect(await show.view()).toEqual(first);
    expect(await statuses(['lock'], ['lock'])).toEqual([200, 200]);
    expect(await statuses(['result'], ['result'])).toEqual([200, 200]);
    expect(await statuses(['next'], ['next'])).toEqual([200, 409]);
    expect(await statuses(['lock', { fightId: first.round.fightId }])).toEqual([409]);
    const second = await show.view();
    expect(second).toMatchObject({ phase: 'voting', round: { number: 2 } });

    const { fightId } = (await show.host()).rounds[2];
    expect(await statuses(['skip', { fightId }], ['skip', { fightId }])).toEqual([200, 200]);
    await show.pick(second.round.fightId, 'a');
    const voiding = ['void', { fightId: second.round.fightId }];
    expect(await statuses(voiding, voiding)).toEqual([200, 200]);
    expect(await show.view()).toMatchObject({
      phase: 'result',
      rounds: 3,
      podium: [],
      round: { voided: true, result: { picks: { a: 0, b: 0 } } },
    });
    expect((await arena.admin('GET', '/rulings')).body.rulings).toMatchObject([{ author: 'host' }]);
    expect(await statuses(['configure', { door_open: false }])).toEqual([400]);

    expect(await show.run('finish', 'restart')).toMatchObject({ phase: 'lobby', rounds: 2 });
    // The voided round stays out of a new run until a moderator puts it back.
    await arena.admin('POST', `/takedowns/${second.round.fightId}/put-back`, { reason: 'A slip' });
    await expect.poll(async () => (await show.view()).rounds).toBe(3);
    const { rounds, results } = await show.host();
    await show.send('put-back', { fightId: rounds[2].fightId });
    expect([(await show.view()).rounds, results]).toEqual([4, [show.id]]);
    expect((await arena.admin('POST', '/shows/nothing/commands', { action: 'next' })).status).toBe(
      404,
    );
  });

  it('locks by its timer, which the host can lengthen until then', async () => {
    const arena = await openArena();
    const show = await openShow(arena, { seconds: 600 });
    const phone = await show.phone();
    const { round } = await show.run('next');
    await show.send('add-time', { seconds: 600 });
    arena.clock.advance(700 * SECOND);
    expect(await show.pick(round.fightId, 'a')).toMatchObject({ counted: true });
    arena.clock.advance(500 * SECOND);
    expect(await phone.pick(round.fightId, 'a')).toMatchObject({
      counted: false,
      reason: 'locked',
    });
    await expect.poll(() => phone.last('show').phase).toBe('locked');
    expect((await show.send('add-time')).status).toBe(409);
  });

  it('scores guesses, and gives a returning phone its picks behind a closed door', async () => {
    const arena = await openArena();
    const [first, second] = twoRounds();
    const show = await openShow(arena, { rounds: [first, { ...second, guess: 'maker' }] });
    const [ada, bo, cy] = await times(3, () => show.phone());
    await show.send('configure', { doorOpen: false });
    const { fightId } = (await show.run('next')).round;
    expect((await show.phone()).joined.error.code).toBe('forbidden');
    expect((await show.pick(fightId, 'a')).error.code).toBe('forbidden');

    await Promise.all([ada.pick(fightId, 'a'), bo.pick(fightId, 'a'), cy.pick(fightId, 'b')]);
    const guess = (phone, id, said) => phone.ask('show-guess', { fightId: id, guess: said });
    await guess(cy, fightId, 'a');
    await guess(bo, fightId, 'b');
    expect(await guess(bo, fightId, 'a')).toMatchObject({ guess: 'b' });
    await show.run('lock');
    expect((await guess(ada, fightId, 'b')).error.code).toBe('conflict');

    const { round } = await show.run('result', 'next');
    expect(round.makers).toEqual(['lab/alder', 'lab/birch', 'lab/cedar']);
    await Promise.all([ada, cy].map((phone) => phone.pick(round.fightId, 'b')));
    expect((await guess(ada, round.fightId, 'nobody')).error.code).toBe('invalid');
    await Promise.all([
      guess(ada, round.fightId, 'lab/alder'),
      guess(cy, round.fightId, 'lab/cedar'),
    ]);
    const shown = await show.run('lock', 'result');
    const [best, next] = shown.round.result.a.model === 'lab/alder' ? [ada, cy] : [cy, ada];
    expect(shown.leaders).toEqual([
      { name: best.joined.player.name, place: 1, points: 200 },
      { name: next.joined.player.name, place: 2, points: 100 },
    ]);
    const back = await show.phone({ device: bo.device, from: newPerson() });
    expect(back.joined.player).toEqual({
      ...bo.joined.player,
      plays: { [fightId]: { choice: 'a', guess: 'b', excluded: false } },
    });
  });

  it('has codes that cannot be swept, and that stop working afterwards', async () => {
    const arena = await openArena();
    const [show, other, abandoned] = await times(3, () => openShow(arena));
    const status = async (code, from = HALL) =>
      (await arena.send('GET', `/api/v1/shows/${code}`, undefined, from)).status;
    expect(await status(show.code.toLowerCase().replace(/^.../, '$&-'))).toBe(200);
    const sweep = await times(WRONG_CODES_PER_MINUTE + 5, (at) => status(`WRONG${at}`));
    expect(sweep.filter((each) => each === 404)).toHaveLength(WRONG_CODES_PER_MINUTE);
    expect([await status(other.code), await status(show.code)]).toEqual([429, 200]);

    const phone = await show.phone();
    await abandoned.run('next');
    await show.run('next', 'lock', 'result', 'finish');
    arena.clock.advance(31 * MINUTE);
    await expect.poll(() => phone.all('show-over')).toHaveLength(1);
    expect(await status(show.code, newPerson())).toBe(404);
    expect((await phone.ask('host-show', { key: show.remote.split('#')[1] })).ok).toBe(false);
    arena.clock.advance(12 * HOUR);
    await expect
      .poll(async () => (await arena.read(`/show-results/${abandoned.id}`)).rounds)
      .toHaveLength(1);
    expect([
      await status(abandoned.code, newPerson()),
      await status(other.code, newPerson()),
    ]).toEqual([404, 200]);
  });

  it('shows one split on two hubs, made of exactly the picks that were told they count', async () => {
    const { hubs } = await openCluster();
    const show = await openShow(hubs[0]);
    const doors = hubs.map((hub) => showAt(hub, show));
    const phone = await doors[1].phone();
    const { fightId } = (await show.run('next')).round;
    const answers = [];
    let over = false;
    const pickers = times(8, async (at) => {
      while (!over) answers.push(await doors[at % 2].pick(fightId, 'a'));
    });
    await expect.poll(() => answers.length).toBeGreaterThan(20);
    const { round } = await show.run('lock', 'result');
    await expect.poll(() => answers.some(({ reason }) => reason === 'locked')).toBe(true);
    over = true;
    await pickers;
    expect(round.result.picks).toEqual({
      a: answers.filter(({ counted }) => counted).length,
      b: 0,
    });
    await expect.poll(() => phone.last('show').round.result).toEqual(round.result);
  });

  it('comes back in the same phase, with its picks, when the server is killed in any', async () => {
    const settings = {
      ...(await serverStorage()),
      ADMIN_TOKEN,
      PORT: '0',
    };
    let server = await startProcess(['serve'], settings);
    let show = await openShow(server, { rounds: [twoRounds()[0]], seconds: 3600 });
    const device = randomUUID();
    for (const action of [undefined, 'next', 'lock', 'result', 'next']) {
      const { round, phase } = await (action ? show.run(action) : show.view());
      const phone = await show.phone({ device });
      if (phase === 'voting') await phone.pick(round.fightId, 'b');
      const before = await phone.ask('join-show');
      phone.socket.close();
      await server.stop('SIGKILL');
      server = await startProcess(['serve'], settings);
      show = showAt(server, show);
      expect((await show.phone({ device })).joined).toEqual(before);
    }
    expect(await show.view()).toMatchObject({ phase: 'finale', leaders: [{ points: 100 }] });
  });
});
