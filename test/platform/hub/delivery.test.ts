import { once } from 'node:events';
import { setTimeout as delay } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { z } from 'zod';
import { Room } from '../../../server/audience/room.ts';
import { RatingsSender } from '../../../server/duels/broadcast/ratings-sender.ts';
import { Frame } from '../../../server/platform/hub/frame.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { openArena } from '../../support/arena.ts';
import { smallFight } from '../../support/builds.ts';
import { describeWith } from '../../support/programs.ts';
import { serverStorage } from '../../support/storage.ts';
import { openHub } from './bare-hub.ts';

const TRANSPORTS = [['websocket'], ['polling'], ['polling', 'websocket']];
const connectEach = (hub, headers) =>
  Promise.all(TRANSPORTS.map((transports) => hub.connect(headers, { transports })));

it('keeps broadcasts, rooms and answers in order on every transport, and through an upgrade', async () => {
  const { hub, everyone, platform, connections, ...clients } = await openHub();
  const viewers = await connectEach(clients, { origin: 'null' });
  const [room, emptyRoom] = [new Room(platform.log), new Room(platform.log)];
  for (const connection of connections) room.join(connection);
  // Around each length at which a WebSocket frame's header grows.
  const lengths = [125, 126, 65_535, 65_536].map(
    (bytes) => bytes - '42["news","0000é"]'.length - 1,
  );
  const said = [];
  for (let count = 0; count < 200; count++) {
    const padding = count % 20 < 4 ? lengths[count % 20] : 0;
    const text = `${String(count).padStart(4, '0')}é${'x'.repeat(padding)}`;
    said.push(text);
    if (count % 3 === 0) everyone.send('news', text);
    else if (count % 3 === 1) room.send('news', text);
    else void everyone.sendEach('news', () => text);
    emptyRoom.send('news', 'not for them');
    if (count % 7 === 0) await delay(5);
  }
  for (const viewer of viewers) await expect.poll(() => viewer.all('news').length).toBe(200);
  for (const viewer of viewers) expect(viewer.all('news')).toEqual(said);
  await expect
    .poll(() => viewers.map(({ socket }) => socket.io.engine.transport.name))
    .toEqual(['websocket', 'polling', 'websocket']);

  hub.handle('announce', z.string(), (text, connection) => {
    everyone.send('news', text);
    connection.write(Frame.of('news', `${text}, again`));
    everyone.send('news', `${text}, last`);
    return {};
  });
  for (const [at, viewer] of viewers.entries()) {
    const heardByAnswer = await new Promise((resolve) =>
      viewer.socket.emit('announce', `${at}`, () => resolve(viewer.all('news').slice(-3))),
    );
    expect(heardByAnswer).toEqual([`${at}`, `${at}, again`, `${at}, last`]);
  }

  // What was said before a viewer came is in its snapshot, and must not follow it.
  const latecomer = await clients.connect();
  await latecomer.ask('echo', '');
  expect(latecomer.all('news')).toEqual([]);

  const polled = await fetch(`${clients.url}/socket.io/?EIO=4&transport=polling`, {
    headers: { origin: 'null' },
  });
  expect(polled.headers.get('access-control-allow-origin')).toBe('*');
  expect(polled.headers.has('access-control-allow-credentials')).toBe(false);
});

it('shows every transport the key first, then the schedule, then its own split', async () => {
  const arena = await openArena();
  // Here in the last minute, so its voter key is made ahead. It must be the one a pick would make.
  const early = { 'x-forwarded-for': '192.0.2.9', 'user-agent': 'Early/1' };
  const waiting = await arena.connect(early);
  const revealAt = new Date(arena.clock.now() + MINUTE).toISOString();
  const { body } = await arena.admin('POST', '/editions', { revealAt, fights: [smallFight()] });
  const viewers = await connectEach(arena, undefined);
  const [{ id }] = viewers[0].snapshot.next.fights;
  const secrets = () => arena.query('select period from voter_secrets');
  await expect.poll(secrets).toContainEqual({ period: body.id });

  arena.clock.advance(MINUTE);
  for (const viewer of viewers) {
    await expect.poll(() => viewer.last('schedule')?.edition?.id).toBe(body.id);
    const { key, liveAt } = viewer.last('schedule').edition;
    const withKey = viewer.heard.filter((event) => JSON.stringify(event).includes(key));
    expect(withKey[0]).toEqual({ name: 'reveal', payload: { editionId: body.id, key, liveAt } });
  }
  expect((await waiting.pick(id, 'b')).counted).toBe(true);
  expect((await arena.pick(id, 'b', early)).reason).toBe('repeat');
  for (const viewer of viewers) {
    await expect.poll(() => viewer.last('tick')?.totals[id]).toBeGreaterThan(0);
    expect(viewer.last('tick').splits).toEqual({});
  }
  await Promise.all(viewers.map((viewer) => viewer.pick(id, 'a')));
  const tick = { viewers: 4, totals: { [id]: 4 }, splits: { [id]: { a: 3, b: 1 } } };
  for (const viewer of viewers) await expect.poll(() => viewer.last('tick')).toEqual(tick);
});

it('holds back ratings that would exceed their share of the link', async () => {
  const { everyone, platform, connect } = await openHub({
    settings: { RATINGS_MBIT_PER_SECOND: '1' },
  });
  const viewer = await connect();
  const leaderboard = { value: 'in the snapshot' };
  const sender = new RatingsSender(platform, everyone, leaderboard);
  // The last but one takes over a minute of a 1 Mbit/s link.
  for (const value of ['in the snapshot', 'x'.repeat(8e6), 'held back']) {
    leaderboard.value = value;
    await sender.send();
  }
  await viewer.ask('echo', '');
  expect(viewer.all('ratings').map(({ length }) => length)).toEqual([8e6]);
});

describeWith(['initdb', 'redis-server'], 'another namespace', () => {
  it('has rooms that reach across hubs, and sockets that are not viewers', async () => {
    const storage = await serverStorage();
    const [near, far] = await Promise.all([openHub({ storage }), openHub({ storage })]);
    const name = `/studio-${process.pid}`;
    far.hub.namespace(name).on('connection', (socket) => socket.join('room'));
    const socket = far.connectTo(name);
    const heard = [];
    socket.on('cue', (cue) => heard.push(cue));
    await once(socket, 'connect');
    const cue = () => (near.hub.namespace(name).to('room').emit('cue', 'go'), heard);
    await expect.poll(cue).toContain('go');
    expect(far.hub.seated).toBe(0);
  });
});
