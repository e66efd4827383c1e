import { isDeepStrictEqual } from 'node:util';
import { io } from 'socket.io-client';
import { expect, onTestFinished } from 'vitest';
import { withChanges } from '../../shared/duels/leaderboard/changes.ts';
import { sha256Hex } from '../../shared/platform/digest.ts';
import { smallFight } from '../support/builds.ts';
import { newPerson } from '../support/client.ts';
import { loadSiteClient } from '../support/site-client.ts';

/** Enough fights, between enough models, for the leaderboard to become the crowd's. */
export const FULL_CARD = Array.from({ length: 12 }, (_, slot) =>
  smallFight(`lab/m${slot % 4}`, `lab/m${(slot + 1) % 4}`, `Tower ${slot}`),
);

let siteClient;

/** A page is sent a row only once it has moved by enough to see. */
const asShown = ({ standings, ...rest }) => ({
  ...rest,
  standings: standings.map((row) => ({
    ...row,
    rating: Math.round(10 * row.rating),
    low: Math.round(row.low),
    high: Math.round(row.high),
  })),
});

/** The site's own client code, and notes on what passes over its socket. */
class Viewer {
  /** Acknowledged picks, by fight. */
  answers = new Map();
  refusals = [];
  sent = 0;
  unanswered = 0;
  pings = 0;
  connections = 0;
  seen = {};

  constructor(openTab, url, options) {
    this.tab = openTab({
      io: (own) =>
        this.watch(io(url, { ...own, extraHeaders: newPerson(), forceNew: true, ...options })),
      fetch: (path, init) => fetch(url + path, init),
    });
    onTestFinished(() => {
      this.tab.close();
      this.socket.close();
    });
    this.tab.arena.connect();
  }

  watch(socket) {
    socket.on('snapshot', ({ edition, leaderboard, totals, viewers }) => {
      this.connections++;
      this.seen = { key: edition?.key, leaderboard, totals, viewers, splits: {} };
    });
    socket.on('reveal', ({ key }) => Object.assign(this.seen, { key, keyAt: Date.now() }));
    socket.on('tick', (tick) => Object.assign(this.seen, tick));
    socket.on('ratings', (leaderboard) => Object.assign(this.seen, { leaderboard }));
    socket.on('rating-changes', (changes) => {
      this.seen.leaderboard = withChanges(this.seen.leaderboard, changes);
    });
    const emitWithAck = socket.emitWithAck.bind(socket);
    socket.emitWithAck = (name, request) => {
      if (name === 'pick') this.sent++;
      const answered = emitWithAck(name, request);
      answered.then(
        ({ ok, error }) => (ok ? (this.pings += name === 'ping') : this.refusals.push(error)),
        () => this.unanswered++,
      );
      return answered;
    };
    return (this.socket = socket);
  }

  /** Resolves once the pick has been acknowledged. */
  pick(fightId, choice) {
    const { pickBook } = this.tab;
    pickBook.pick(fightId, choice);
    return new Promise((resolve, reject) => {
      const stop = pickBook.subscribe(() => {
        const pick = pickBook.value.get(fightId);
        if (pick && !pick.answer) return;
        stop();
        if (!pick) return reject(new Error(pickBook.refusal.value.message));
        resolve(this.answers.set(fightId, { ...pick.answer, wanted: choice }));
      });
    });
  }
}

/** Connects `size` viewers, taking the addresses in turn. */
export async function gatherCrowd(urls, size, options = {}) {
  const openTab = await (siteClient ??= loadSiteClient());
  const viewers = Array.from(
    { length: size },
    (_, at) => new Viewer(openTab, urls[at % urls.length], options),
  );
  await expect.poll(() => viewers.every(({ connections }) => connections > 0)).toBe(true);
  const sum = (count) => viewers.reduce((total, viewer) => total + count(viewer), 0);
  return {
    viewers,
    acknowledged: () => sum(({ answers }) => answers.size),
    unanswered: () => sum(({ unanswered }) => unanswered),
    sent: () => sum(({ sent }) => sent),
    refusals: () => viewers.flatMap(({ refusals }) => refusals),
    /** Everyone picks these fights one after another, as fast as the answers come. */
    storm: (fights) =>
      Promise.all(
        viewers.map(async (viewer, at) => {
          for (const [slot, { id }] of fights.entries()) {
            await viewer.pick(id, (at + slot) % 3 ? 'a' : 'b');
          }
        }),
      ),
  };
}

/** What must hold after any fault, for a crowd that has picked every fight of the edition. */
export async function expectNothingLost({ viewers }, edition, { query, read }) {
  const answers = viewers.flatMap((viewer) => [...viewer.answers.values()]);
  expect(answers).toHaveLength(viewers.length * edition.fights.length);
  expect(answers.filter(({ counted }) => !counted)).toEqual([]);

  const splits = {};
  for (const { fightId, wanted } of answers) (splits[fightId] ??= { a: 0, b: 0 })[wanted]++;
  const totals = Object.fromEntries(edition.fights.map(({ id }) => [id, viewers.length]));
  for (const viewer of viewers) {
    await expect.poll(() => viewer.seen).toMatchObject({ key: edition.key, totals, splits });
  }
  await expect
    .poll(async () => {
      const latest = await read('/leaderboard');
      const rated = latest.standings.filter(({ competitor }) => competitor.startsWith('lab/m'));
      const fights = rated.map((standing) => standing.fights);
      const behind = viewers.filter(
        ({ seen }) => !isDeepStrictEqual(asShown(seen.leaderboard), asShown(latest)),
      );
      return { source: latest.source, fights, behind: behind.length };
    })
    .toEqual({ source: 'crowd', fights: [6, 6, 6, 6], behind: 0 });

  const record = await query(`
    select position, ballot_id as id, fight_id as fight, choice, reason from ballots
    where contest_id = '${edition.id}' order by position`);
  expect(record.map(({ position }) => position)).toEqual(answers.map((_, at) => at + 1));
  expect(record.map(({ id, fight, choice, reason }) => [id, fight, choice, reason]).sort()).toEqual(
    answers
      .map(({ receipt, fightId, wanted }) => [sha256Hex(receipt), fightId, wanted, null])
      .sort(),
  );
  const tallies = await query(`
    select id, a, b from tallies join fights on id = fight_id where edition_id = '${edition.id}'`);
  expect(Object.fromEntries(tallies.map(({ id, a, b }) => [id, { a, b }]))).toEqual(splits);
}
