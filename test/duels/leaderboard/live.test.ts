import { expect, it } from 'vitest';
import { RatingsSender } from '../../../server/duels/broadcast/ratings-sender.ts';
import { fightTallies } from '../../../server/duels/leaderboard/store.ts';
import { Viewers } from '../../../server/duels/viewers.ts';
import { Connection } from '../../../server/platform/hub/connection.ts';
import { Frame } from '../../../server/platform/hub/frame.ts';
import { changesBetween, withChanges } from '../../../shared/duels/leaderboard/changes.ts';
import { MINUTE } from '../../../shared/platform/time.ts';
import { rateFights } from '../../../shared/ratings/fights.ts';
import { openArena } from '../../support/arena.ts';
import { smallFight } from '../../support/builds.ts';
import { newPerson } from '../../support/client.ts';

const ratingsIn = (standings) => standings.map(({ competitor, rating }) => [competitor, rating]);

it('keeps a long table current by its changed rows, and ends with the exact bars', async () => {
  const arena = await openArena({ settings: { SAMPLES: 'false' } });
  const { clock, platform } = arena;
  const pairs = Array.from({ length: 12 }, (_, at) => smallFight(`lab/a${at}`, `lab/b${at}`));
  const { fights } = await arena.goLive(pairs);
  const sides = (at) => [...'a'.repeat(10), ...'b'.repeat(at % 4)];
  await Promise.all(fights.flatMap(({ id }, at) => sides(at).map((side) => arena.pick(id, side))));
  const recomputed = async () => rateFights(await fightTallies(platform.database, 'crowd'));
  const published = async () => (
    clock.advance(MINUTE),
    (await arena.read('/leaderboard')).standings
  );
  await expect.poll(published).toEqual(await recomputed());

  const program = await arena.connect();
  const page = await arena.connect(newPerson(), { auth: { ratingChanges: true } });
  // While the clock stands still, the bars are not fitted again.
  const now = clock.now();
  clock.now = () => now;
  for (const { id } of fights.slice(0, 2)) {
    await arena.pick(id, 'b');
    await expect
      .poll(() => ratingsIn(program.last('ratings')?.standings ?? []))
      .toEqual(ratingsIn(await recomputed()));
  }
  expect(program.last('ratings').standings).not.toEqual(await recomputed());
  delete clock.now;
  clock.advance(MINUTE);
  await expect.poll(() => program.last('ratings').standings).toEqual(await recomputed());

  const onPage = () => page.all('rating-changes').reduce(withChanges, page.snapshot.leaderboard);
  await expect.poll(() => changesBetween(onPage(), program.last('ratings'))).toEqual([]);
  expect(onPage()).not.toEqual(page.snapshot.leaderboard);
  expect([page.all('ratings'), program.all('rating-changes')]).toEqual([[], []]);
});

it('keeps a page exact that is greeted again while older changes wait for it', async () => {
  const board = (x, y) => ({ standings: [x, y].map((rating) => ({ rating })) });
  const feed = { value: board(1, 1) };
  let page;
  const write = ({ packets }) => {
    for (const [name, news] of packets.map((packet) => JSON.parse(packet.slice(1))))
      page = name === 'rating-changes' ? withChanges(page, news) : news;
  };
  const socket = { connected: true, handshake: { auth: { ratingChanges: true } } };
  const [viewer, viewers] = [new Connection(socket, {}, 0, { write }), new Viewers(console)];
  const sender = new RatingsSender(
    { settings: { RATINGS_MBIT_PER_SECOND: Infinity } },
    viewers,
    feed,
  );
  const greet = () => (sender.noteGiven(viewer), viewer.write(Frame.of('snapshot', feed.value)));
  viewers.join(viewer);
  greet();

  feed.value = board(2, 1);
  const sending = sender.send();
  feed.value = board(2, 2);
  greet();
  await sending;
  feed.value = board(3, 1);
  await sender.send();
  expect(page).toEqual(feed.value);
});

it('sends only rows that moved enough to see, and the whole table if more than rows changed', () => {
  const row = (competitor, rating) => ({ competitor, rating, low: 900, high: 1100, fights: 3 });
  const board = (rating, source = 'crowd') => ({
    source,
    standings: [row('x', 1000)],
    kinds: { text: [row('x', 1010), row('y', rating)] },
  });
  expect(changesBetween(board(990), board(990.04))).toEqual([]);
  const changes = changesBetween(board(990.49), board(990.51));
  expect(changes).toEqual([{ kind: 'text', index: 1, standing: row('y', 990.51) }]);
  expect(withChanges(board(990.49), changes)).toEqual(board(990.51));
  expect(changesBetween(board(990), board(990, 'sample'))).toBeUndefined();
  expect(changesBetween(board(990), { ...board(990), standings: [] })).toBeUndefined();
});
