import { randomBytes } from 'node:crypto';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { gunzipSync } from 'node:zlib';
import { sql } from 'kysely';
import { expect, it, onTestFinished, vi } from 'vitest';
import { appendBallots, simulatedBallot } from '../../server/ballots/store.ts';
import { EDITIONS } from '../../server/duels/contest.ts';
import { gzipInBlocks } from '../../server/platform/http/packing.ts';
import { runningStopwatch } from '../../server/platform/stopwatch.ts';
import { Turns } from '../../server/platform/turns.ts';
import { openArena } from '../support/arena.ts';
import { smallFight } from '../support/builds.ts';
import { newPerson } from '../support/client.ts';
import { embeddedStorage } from '../support/storage.ts';

it('serves addresses in rotation, one piece of work at a time', async () => {
  const turns = new Turns();
  const served = [];
  const asking = ['greedy', 'greedy', 'greedy', 'modest', 'greedy', 'late'].map(async (address) => {
    const turn = await turns.take(address);
    served.push(address);
    await Promise.resolve();
    served.push('done');
    turn.end();
  });
  await Promise.all(asking);
  const order = ['greedy', 'modest', 'late', 'greedy', 'greedy', 'greedy'];
  expect(served).toEqual(order.flatMap((address) => [address, 'done']));
});

it('rests only after a turn that met a pick, and only while picks go on', async () => {
  const turns = new Turns();
  /** Whether the turn after a very costly one begins with no timer in between. */
  async function goesStraightOn() {
    const costly = await turns.take('reader');
    costly.run(runningStopwatch).ms += 60_000;
    costly.end();
    let begun = false;
    const next = turns.take('reader').then((turn) => ((begun = true), turn.end()));
    for (let count = 0; count < 3; count++) await nextTurn();
    return { begun, next };
  }
  await turns.giveWayTo(Promise.resolve());
  expect((await goesStraightOn()).begun).toBe(true);

  let refuse;
  turns.giveWayTo(new Promise((_, reject) => (refuse = reject))).catch(() => undefined);
  const { begun, next } = await goesStraightOn();
  expect(begun).toBe(false);
  refuse();
  await next;
  expect((await goesStraightOn()).begun).toBe(true);
});

it("charges a turn for its own queries, and not for another's that it waits behind", async () => {
  const { platform } = await openArena({ storage: embeddedStorage(), workers: false });
  const query = () =>
    sql`select count(*) from generate_series(1, 10000)`.execute(platform.database);
  const turn = await platform.turns.take('reader');
  const stopwatch = turn.run(runningStopwatch);
  const keptBack = vi.spyOn(stopwatch, 'beforeQuery');

  const before = stopwatch.read();
  await query();
  expect([stopwatch.read(), keptBack.mock.calls.length]).toEqual([before, 0]);
  expect(await turn.run(() => query().then(runningStopwatch))).toBe(stopwatch);
  expect(stopwatch.read()).toBeGreaterThan(before);
  expect(keptBack).toHaveBeenCalledOnce();
  turn.end();
  expect(runningStopwatch()).toBeUndefined();
});

it('packs downloads that share a piece into whole gzip files', async () => {
  const shared = Buffer.from(randomBytes(100_000).toString('hex'));
  for (const pieces of [[], ['', 'é😀', shared], [shared, Buffer.alloc(2 ** 16), shared, 'end']]) {
    const unpacked = gunzipSync(await buffer(gzipInBlocks(Readable.from(pieces))));
    expect(unpacked.equals(Buffer.concat(pieces.map((piece) => Buffer.from(piece))))).toBe(true);
  }
});

it('answers picks and other visitors while one address piles up downloads', async () => {
  const arena = await openArena({ workers: false });
  const closed = await arena.goLive([smallFight()]);
  const pick = { fightId: closed.fights[0].id, choice: 'a', flipped: false, castAt: new Date() };
  const ballots = Array.from({ length: 3000 }, () => simulatedBallot(pick));
  await appendBallots(arena.platform.database, { kind: EDITIONS, id: closed.id }, ballots);
  const [live] = (await arena.goLive([smallFight()])).fights;
  await arena.pick(live.id, 'a');

  const greedy = newPerson();
  const leaving = new AbortController();
  let [refused, whole] = [0, 0];
  const downloads = Array.from({ length: 400 }, async () => {
    const answer = await fetch(`${arena.url}/data/votes.csv`, {
      headers: greedy,
      signal: leaving.signal,
    });
    const text = await answer.text();
    if (answer.status === 429 && text.includes('at once from this address')) refused++;
    else whole++;
  });
  const ended = Promise.allSettled(downloads);
  await expect.poll(() => refused).toBeGreaterThan(0);

  expect((await arena.pick(live.id, 'b', greedy)).counted).toBe(true);
  const classroom = newPerson();
  const files = await Promise.all(
    [1, 2].map(() => arena.send('GET', '/data/votes.csv', undefined, classroom)),
  );
  expect(files.map(({ text }) => text.trim().split('\n').length)).toEqual([3001, 3001]);
  // They did not wait behind the pile.
  expect(refused + whole).toBeLessThan(400);
  leaving.abort();
  await ended;
});

it('makes guesses at replays take turns, but not the replays that the crowd waits for', async () => {
  const arena = await openArena({ workers: false });
  const [{ id, replay }] = (await arena.goLive([smallFight()])).fights;
  const turns = vi.spyOn(Turns.prototype, 'take');
  onTestFinished(() => turns.mockRestore());
  expect((await arena.send('GET', replay)).status).toBe(200);
  expect(turns).not.toHaveBeenCalled();
  expect((await arena.send('GET', `/replays/${id}/abc123`)).status).toBe(404);
  expect(turns).toHaveBeenCalledOnce();
});
