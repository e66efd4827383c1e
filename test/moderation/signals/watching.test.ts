import { expect, it } from 'vitest';
import { sha256Hex } from '../../../shared/platform/digest.ts';
import { openSeason, planOf, voterAt } from '../../seasons/seasons.ts';
import { openArena } from '../../support/arena.ts';
import { newPerson } from '../../support/client.ts';
import { fromOneAddress, openFight } from './stuffing.ts';

it('raises a signal that a moderator can weigh, exclude, restore, dismiss and block', async () => {
  const { arena, fightId, stuff, open, watched, tally, rule } = await openFight();
  await stuff(25);
  await expect
    .poll(open)
    .toMatchObject([{ fightId, kind: 'address', ballots: 25, blocked: false }]);
  const [{ id }] = await open();
  expect(JSON.stringify(await watched())).not.toMatch(/alder|birch|203\.0/);
  await expect
    .poll(async () => (await arena.admin('GET', '/alerts')).body.alerts)
    .toContainEqual(expect.objectContaining({ key: `signal:${id}` }));

  // The preview is the same whether or not the group stands excluded.
  const preview = async () => (await arena.admin('POST', `/signals/${id}/standings`)).body;
  const before = await preview();
  expect(before.with[0].competitor).toBe(before.without[0].competitor);
  expect(before.with[0].rating).toBeLessThan(before.without[0].rating);
  expect((await rule(id, 'exclude')).body.ballotIds).toHaveLength(25);
  expect([await tally(), await open(), await preview()]).toEqual([{ a: 21, b: 9 }, [], before]);
  expect((await rule(id, 'exclude')).status).toBe(409);

  await stuff(5);
  await expect.poll(open).toMatchObject([{ id, ballots: 30, excluded: 25 }]);
  await rule(id, 'restore');
  expect(await tally()).toEqual({ a: 21, b: 39 });

  await rule(id, 'dismiss');
  await stuff(6);
  await expect.poll(watched).toMatchObject({ signals: [{ ballots: 36, status: 'dismissed' }] });

  const block = (blocked) =>
    arena.admin('POST', `/signals/${id}/block`, { blocked, reason: 'Again' });
  await block(true);
  expect(await stuff(1)).toMatchObject([{ counted: false, reason: 'blocked' }]);

  // The crowd comes round to its view, and the block can still be lifted.
  await rule(id, 'restore');
  await Promise.all(Array.from({ length: 120 }, () => arena.pick(fightId, 'b')));
  await expect.poll(watched).toMatchObject({ unexamined: 0, signals: [{ id, blocked: true }] });
  await block(false);
  expect(await stuff(1)).toMatchObject([{ counted: true }]);
});

it('lists no signal on a fight while that fight is pulled', async () => {
  const { arena, fightId, stuff, open } = await openFight();
  await stuff(25);
  await expect.poll(open).toMatchObject([{ ballots: 25 }]);
  await arena.admin('POST', `/fights/${fightId}/pull`, { note: 'It drew a real person.' });
  expect(await open()).toEqual([]);
  await arena.admin('POST', `/fights/${fightId}/put-back`, { reason: 'A mistake' });
  expect(await open()).toMatchObject([{ ballots: 25 }]);
});

it('holds a proposed group when told to, until a moderator says otherwise', async () => {
  const { arena, stuff, watched, tally, rule } = await openFight({ AUTO_HOLD: 'true' });
  await stuff(25);
  await expect.poll(tally).toEqual({ a: 21, b: 9 });
  await stuff(2);
  await expect.poll(watched).toMatchObject({ signals: [{ excluded: 27 }] });
  const { rulings } = (await arena.admin('GET', '/rulings')).body;
  expect(new Set(rulings.map(({ author }) => author))).toEqual(new Set(['automatic hold']));

  await rule((await watched()).signals[0].id, 'restore');
  for (const ballots of [28, 29]) {
    await stuff(1);
    await expect.poll(watched).toMatchObject({ signals: [{ ballots, excluded: 0 }] });
  }
  expect(await tally()).toEqual({ a: 21, b: 38 });
});

it('never holds a ballot that a moderator has restored, under whichever signal', async () => {
  const { arena, stuff, watched, tally } = await openFight({ AUTO_HOLD: 'true' });
  const ballotIds = (await stuff(3)).map(({ receipt }) => sha256Hex(receipt));
  await arena.admin('POST', '/rulings', { kind: 'restore', ballotIds, reason: 'My family' });
  await stuff(22);
  await expect.poll(watched).toMatchObject({ signals: [{ ballots: 25, excluded: 22 }] });
  expect(await tally()).toEqual({ a: 21, b: 12 });
});

it('never holds a room that a moderator has vouched for', async () => {
  const { arena, stuff, watched, tally } = await openFight({ AUTO_HOLD: 'true' });
  await stuff(1);
  const [{ contestId, networkKey }] = await arena.query(
    'select contest_id, network_key from ballots order by cast_at desc, position desc limit 1',
  );
  await arena.admin('POST', '/rulings', {
    kind: 'vouch',
    contestId,
    networkKey,
    reason: 'My class',
  });
  for (const ballots of [25, 26]) {
    await stuff(ballots === 25 ? 24 : 1);
    await expect.poll(watched).toMatchObject({ signals: [{ ballots, proposes: 'hold' }] });
  }
  expect(await tally()).toEqual({ a: 21, b: 35 });
});

it('shows a prompt whose upvotes come mostly from one network', async () => {
  const arena = await openArena();
  const submit = (text, person) => arena.post('/prompts', { text }, person);
  for (let voter = 0; voter < 8; voter++) {
    await submit('A pushed pyramid', voter < 6 ? fromOneAddress() : newPerson());
    await submit('A loved lighthouse', newPerson());
  }
  expect((await arena.admin('GET', '/watch')).body.prompts).toMatchObject([
    { text: 'A pushed pyramid', votes: 8, fromOneNetwork: 6 },
  ]);
});

it("judges a season's group by the competitor it backs, whichever side that was shown on", async () => {
  const arena = await openArena();
  await openSeason(arena, planOf({ competitors: ['alder', 'birch'], prompts: ['chair'] }));
  arena.clock.advance(60_000);
  // A stuffer knows its own output by sight. Here, one ballot tells which file is whose.
  const scout = voterAt(arena);
  const seen = await scout.show();
  const { result } = await scout.cast(seen.ticket, 'tie');
  const fileOf = (name) => seen.files[result.a.competitor === name ? 'a' : 'b'];
  const back = async (name, person) => {
    const voter = voterAt(arena, 'spring', person);
    const { ticket, files } = await voter.show();
    return voter.cast(ticket, files.a === fileOf(name) ? 'a' : 'b');
  };
  const honest = [];
  for (let voter = 0; voter < 30; voter++)
    honest.push(await back(voter % 4 === 0 ? 'birch' : 'alder'));
  for (let voter = 0; voter < 30; voter++) await back('birch', fromOneAddress());

  const open = async () => (await arena.admin('GET', '/signals')).body.signals;
  await expect.poll(open).toMatchObject([{ contestId: 'spring', kind: 'address', ballots: 30 }]);
  const [{ id, summary, splits }] = await open();
  const asExamined = { with: { for: 38, against: 22 }, without: { for: 8, against: 22 } };
  expect(splits).toMatchObject(asExamined);
  expect(summary).toMatch(/went 100% to birch/);
  const preview = (await arena.admin('POST', `/signals/${id}/standings`)).body;
  expect([preview.with[0].competitor, preview.without[0].competitor]).toEqual(['alder', 'alder']);
  const moved = [0, 1].map((at) => Math.abs(preview.with[at].rating - preview.without[at].rating));
  expect(Math.min(...moved)).toBeGreaterThan(1);
  await expect.poll(open).toMatchObject([{ effect: { points: Math.max(...moved) } }]);
  await arena.admin('POST', `/signals/${id}/rulings`, { kind: 'exclude', reason: 'A script' });
  await expect
    .poll(async () => (await arena.read('/seasons/spring/standings')).standings)
    .toMatchObject(preview.without);

  const ballotIds = [sha256Hex(honest[1].receipt)];
  await arena.admin('POST', '/rulings', { kind: 'exclude', ballotIds, reason: 'The maker' });
  const { contests } = (await arena.admin('GET', '/watch')).body;
  expect(contests.flatMap(({ signals }) => signals)).toMatchObject([
    { splits: { with: { for: 38, against: 21 }, without: { for: 8, against: 21 } } },
  ]);
  const published = await (await fetch(`${arena.url}/data/seasons/spring/rulings.json`)).json();
  expect(published.rulings).toMatchObject([
    { author: 'admin token', reason: 'A script' },
    { reason: 'The maker', ballotIds },
  ]);
});
