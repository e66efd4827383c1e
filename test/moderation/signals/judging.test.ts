import { randomUUID } from 'node:crypto';
import { expect, it } from 'vitest';
import { sha256Hex } from '../../../shared/platform/digest.ts';
import { openArena } from '../../support/arena.ts';
import { smallFight } from '../../support/builds.ts';
import { blindpick } from '../../support/cli.ts';
import { fromAddress, fromOneAddress, openFight } from './stuffing.ts';

const alertsOf = async (arena) => (await arena.admin('GET', '/alerts')).body.alerts;

it('rules on the ballots that were shown, and raises the signal again for later ones', async () => {
  const { arena, stuff, signalWith, tally, rule } = await openFight();
  await stuff(20);
  const { id, shown } = await signalWith({ ballots: 20 });
  await stuff(30);
  const grown = await signalWith({ ballots: 50 });
  expect((await rule(id, 'dismiss', { shown })).body.ballotIds).toHaveLength(20);
  await signalWith({ status: 'open', dismissed: 20 });

  // A colleague's dialog was opened before that dismissal.
  const stale = await rule(id, 'exclude', { shown: grown.shown });
  expect([stale.status, await tally()]).toEqual([409, { a: 21, b: 59 }]);
  expect((await rule(id, 'exclude', { shown: 'all' })).status).toBe(400);

  await rule(id, 'dismiss');
  expect(await alertsOf(arena)).toEqual([]);
  await stuff(25);
  const before = await signalWith({ ballots: 75, status: 'open' });
  await expect.poll(() => alertsOf(arena)).toMatchObject([{ key: `signal:${id}:2` }]);

  await stuff(5);
  await signalWith({ ballots: 80 });
  const exclusion = (await rule(id, 'exclude', { shown: before.shown })).body;
  expect([exclusion.ballotIds.length, await tally()]).toEqual([75, { a: 21, b: 14 }]);
  await rule(id, 'restore', { undoes: exclusion.number });
  await signalWith({ excluded: 0, dismissed: 50, rulings: before.rulings });
  expect(await tally()).toEqual({ a: 21, b: 89 });
});

it("undoes a network's exclusion without that of an address inside it", async () => {
  const { stuff, signalWith, tally, rule } = await openFight();
  await stuff(20);
  await rule((await signalWith({ kind: 'address', ballots: 20 })).id, 'exclude');
  await stuff(100, (at) => fromAddress(`203.0.113.${100 + at}`));
  const { id, splits } = await signalWith({ kind: 'network', ballots: 120, excluded: 20 });
  expect(splits.without).toEqual({ for: 21, against: 9 });

  for (const named of [true, false]) {
    const { number, ballotIds } = (await rule(id, 'exclude')).body;
    const { shown } = await signalWith({ rulings: [{ ballots: 20 }, { ballots: 100, number }] });
    const undone = await rule(id, 'restore', named ? { shown, undoes: number } : {});
    expect([undone.body.ballotIds, await tally()]).toEqual([ballotIds, { a: 21, b: 109 }]);
  }
});

it("leaves other groups' excluded ballots out of a signal's splits", async () => {
  const { stuff, signalWith, rule } = await openFight();
  await stuff(25);
  await rule((await signalWith({ ballots: 25 })).id, 'exclude');
  await stuff(40, () => fromAddress('198.51.100.7'));
  const { id, splits } = await signalWith({ ballots: 40 });
  expect(splits).toEqual({
    group: { for: 0, against: 40 },
    with: { for: 21, against: 49 },
    without: { for: 21, against: 9 },
  });
  await rule(id, 'exclude');
  expect((await signalWith({ excluded: 40 })).splits).toEqual(splits);
});

it('gives the rated split with and without a group on one network, and how far that moves it', async () => {
  const { arena, fightId, signalWith } = await openFight();
  const browser = fromOneAddress();
  for (let window = 0; window < 36; window++) {
    const pick = { pickId: randomUUID(), device: randomUUID(), fightId, choice: 'b' };
    await arena.post('/picks', pick, browser);
  }
  const { id, splits } = await signalWith({ ballots: 36 });
  expect(splits.with).toEqual({ for: 21, against: 45 });
  const split = { with: { for: 21, against: 10 }, without: { for: 21, against: 9 } };
  expect((await arena.admin('POST', `/signals/${id}/standings`)).body.rated).toEqual(split);
  await signalWith({ effect: { split, points: expect.closeTo(70 - 2100 / 31) } });
});

it("keeps a favourite's splits, over several fights, up with the rulings", async () => {
  const arena = await openArena();
  const { fights } = await arena.goLive(Array(6).fill(smallFight()));
  arena.clock.advance(60_000);
  const against = [];
  for (const { id } of fights) {
    const first = await arena.pick(id, 'a');
    const [liked, other] = first.result.a.model.includes('alder') ? ['a', 'b'] : ['b', 'a'];
    await arena.pick(id, 'b');
    const many = (count, choice, person) =>
      Promise.all(Array.from({ length: count }, () => arena.pick(id, choice, person?.())));
    against.push(...(await many(12, other)));
    await many(4, liked);
    await many(4, liked, fromOneAddress);
  }
  const watched = async () => (await arena.admin('GET', '/watch')).body.contests[0];
  const favourite = (splits) => ({ signals: [{ kind: 'favourite', ballots: 24, splits }] });
  await expect.poll(watched).toMatchObject(favourite({ without: { for: 30, against: 78 } }));

  const ballotIds = against.slice(0, 10).map(({ receipt }) => sha256Hex(receipt));
  await arena.admin('POST', '/rulings', { kind: 'exclude', ballotIds, reason: 'Staff' });
  expect(await watched()).toMatchObject(favourite({ with: { for: 54, against: 68 } }));
  expect(JSON.stringify(await watched())).not.toMatch(/alder|birch/);
});

it('lets a moderator dismiss or confirm an automatic hold, in a record that verifies', async () => {
  const { arena, stuff, signalWith, tally, rule } = await openFight({ AUTO_HOLD: 'true' });
  await stuff(25);
  const first = await signalWith({ held: 25, rulings: [] });
  expect(await alertsOf(arena)).toHaveLength(1);
  await stuff(5);
  await signalWith({ held: 30 });
  await rule(first.id, 'dismiss', { shown: first.shown });
  await signalWith({ held: 5, dismissed: 25 });
  expect(await tally()).toEqual({ a: 21, b: 34 });

  await stuff(40, () => fromAddress('198.51.100.7'));
  const second = await signalWith({ ballots: 40, held: 40 });
  await rule(second.id, 'exclude', { shown: second.shown });
  await signalWith({ held: 0, rulings: [{ kind: 'exclude', author: 'admin token', ballots: 40 }] });
  expect(await tally()).toEqual({ a: 21, b: 34 });

  await arena.goLive([smallFight()]);
  const verified = await blindpick(['verify', arena.url, '--chain', 'duels', '--json']);
  expect(JSON.parse(verified.stdout)).toMatchObject({ ok: true, chains: [{ chain: 'duels' }] });
});

it('lists a block until it is lifted, whatever becomes of its fight and its signal', async () => {
  const { arena, fightId, stuff, signalWith } = await openFight();
  await stuff(25);
  const { id, summary } = await signalWith({ ballots: 25 });
  const block = (blocked) =>
    arena.admin('POST', `/signals/${id}/block`, { blocked, reason: 'Why' });
  const blocks = async () => (await arena.admin('GET', '/watch')).body.blocks;
  await block(true);
  await arena.admin('POST', `/fights/${fightId}/pull`, { note: 'Unfair' });
  expect(await blocks()).toMatchObject([{ signalId: id, summary }]);
  await block(false);
  expect([await blocks(), await arena.query('select from address_blocks')]).toEqual([[], []]);

  await block(true);
  await arena.goLive([smallFight()]);
  expect(await blocks()).toEqual([]);

  const found = async (search) =>
    (await arena.admin('GET', `/audit?${new URLSearchParams({ search })}`)).body.entries;
  const { prompt } = smallFight();
  expect(await found('UNFAIR pull')).toMatchObject([{ subject: prompt }]);
  expect(await found('block false')).toMatchObject([{ subject: `${summary} Fight: ${prompt}` }]);
  expect(await found('pull \0%_')).toEqual([]);
});
